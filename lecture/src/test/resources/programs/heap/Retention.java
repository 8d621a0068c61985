import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

public class Retention {
    static class Cat {}

    static class Dog {}

    static class Fish {}

    static class Bird {}

    static class Mouse {}

    static class Node {
        Node next;
    }

    static final List<Cat> cache = new ArrayList<>();

    public static void main(String[] args) {
        for (int i = 0; i < 100; i++) cache.add(new Cat());
        Optional<Dog> dog = Optional.of(new Dog());
        Map<String, Fish> tank = new ConcurrentHashMap<>(Map.of("a", new Fish()));
        WeakReference<Bird> weak = new WeakReference<>(new Bird());
        Map<String, Integer> ages = Map.of("x", 1, "y", 2);
        Node self = new Node();
        self.next = self;
        Node head = null;
        for (int i = 0; i < 1000; i++) {
            Node node = new Node();
            node.next = head;
            head = node;
        }
        List<Mouse> mice = new ArrayList<>(List.of(new Mouse()));
        Iterator<Mouse> iterator = mice.iterator();
        iterator.next();
        iterator.remove();
        int end = 0;
    }
}
