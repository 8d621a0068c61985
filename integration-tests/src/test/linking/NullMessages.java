import java.util.List;
import java.util.function.Function;

/** The message of every kind of null pointer exception. */
public class NullMessages {
    static class Node {
        Node next;
        Node[] children;
        int[] numbers;
        long value;
        static Node first;

        Node self() {
            return next;
        }

        void take(String text, Object any, StringBuilder builder, int[][] grid, List<String> list, long wide) {}

        long chain() {
            return next.next.value;
        }
    }

    static Node none() {
        return null;
    }

    static int index() {
        return 0;
    }

    static void parameters(long wide, Node node, boolean overwrite) {
        node.value = wide;
    }

    void overwritten(Node node, int count) {
        node = none();
        node.value = count;
    }

    void sometimesOverwritten(Node node, boolean flag) {
        if (flag) {
            node = none();
        }
        node.value = 1;
    }

    void overwrittenLater(Node node) {
        for (int i = 0; i < 2; i++) {
            node.value++;
            node = node.next;
        }
    }

    /** Only the first of two handlers assigns the parameter. */
    static void overwrittenInHandler(Node node) {
        try {
            index();
        } catch (IllegalStateException e) {
            node = none();
        } catch (Error e) {
            index();
        }
        node.value = 3;
    }

    static void inHandler(Node node) {
        node = none();
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            node.value = 2;
        }
    }

    static void show(Runnable failing) {
        try {
            failing.run();
            System.out.println("no exception");
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        Node leaf = new Node();
        Node ring = new Node();
        ring.next = ring;
        ring.children = new Node[200];
        ring.numbers = new int[] {3};
        show(() -> none().value++);
        show(() -> Node.first.value = 1);
        show(() -> leaf.chain());
        show(() -> leaf.next.take("", null, null, null, null, 0));
        show(() -> leaf.self().self());
        show(() -> ring.self().children[0].self());
        show(() -> ring.children[100].self());
        show(() -> ring.children[199].self());
        show(() -> ring.children[index()].self());
        show(() -> ring.children[ring.numbers[0]].self());
        show(() -> ring.children[index() + 1].self());
        show(() -> ring.next.next.next.next.next.next.children[1].self());
        show(() -> (index() == 0 ? leaf.next : Node.first).self());
        show(() -> (index() == 0 ? leaf : ring).next.self());
        show(() -> (new Node[1])[0].self());
        show(() -> new Node().next.self());
        show(() -> ((Node) (Object) leaf.next).self());
        show(() -> ((Node) null).self());
        show(() -> leaf.numbers.clone());
        show(() -> System.out.println(leaf.numbers.length));
        show(() -> { int x = leaf.numbers[0]; });
        show(() -> { Node x = leaf.children[0]; });
        show(() -> { long[] a = null; a[0] = a.length; });
        show(() -> { double[] a = null; a[0] = 1; });
        show(() -> { float[] a = null; a[0]++; });
        show(() -> { boolean[] a = null; a[0] = true; });
        show(() -> { byte[] a = null; int x = a[0]; });
        show(() -> { char[] a = null; a[0] = 'x'; });
        show(() -> { short[][] a = new short[2][]; int i = 1; a[i][0] = 1; });
        show(() -> { Object[] a = null; a[0] = ""; });
        show(() -> { RuntimeException e = null; throw e; });
        show(() -> { synchronized (leaf.next) { index(); } });
        show(() -> { Integer boxed = null; int x = boxed; });
        show(() -> { String s = null; switch (s) { case "a" -> index(); default -> {} } });
        show(() -> { List<String> list = null; for (String s : list) { index(); } });
        show(() -> { Node copy; (copy = leaf.next).self(); });
        show(() -> parameters(1, null, false));
        show(() -> new NullMessages().overwritten(leaf, 1));
        show(() -> new NullMessages().sometimesOverwritten(null, false));
        show(() -> new NullMessages().overwrittenLater(leaf));
        show(() -> inHandler(leaf));
        show(() -> overwrittenInHandler(null));
        show(() -> { Function<String, Integer> length = String::length; length.apply(null); });
        show(() -> { throw new NullPointerException(); });
        show(() -> { throw new NullPointerException("its own"); });
        show(() -> System.arraycopy(null, 0, args, 0, 0));
        show(() -> "text".concat(null));
        show(() -> new String((char[]) null));
        show(() -> {
            try {
                leaf.next.self();
            } catch (NullPointerException e) {
                throw (NullPointerException) e.fillInStackTrace();
            }
        });
    }
}
