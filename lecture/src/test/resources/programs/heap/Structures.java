import java.lang.ref.WeakReference;
import java.util.*;

public class Structures {
    static class Node {
        Node next = this;
    }

    public static void main(String[] args) {
        String a = "hi";
        String b = "hi";
        String c = new String("hi");
        String d = c.intern();
        String[] both = {a, c};
        StringBuilder builder = new StringBuilder("ab").append("c");
        int[][] wide = new int[6][3];
        char[] row = {'x', ' ', 'o'};
        Node self = new Node();
        int[] empty = {};
        List<String> none = new ArrayList<>();
        WeakReference<Node> weak = new WeakReference<>(self);
        wide[1][2] = 7;
        System.gc();
    }
}
