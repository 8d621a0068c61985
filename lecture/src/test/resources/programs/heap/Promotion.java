public class Promotion {
    static class Node {
        Node next;
    }

    static class Cat {}

    public static void main(String[] args) {
        Node old = new Node();
        System.gc();
        old.next = new Node();
        old = null;
        Cat cat = new Cat();
        for (int i = 0; i < 20; i++) new byte[50_000].hashCode();
        byte[] crowd = new byte[40_000];
        for (int i = 0; i < 6; i++) new byte[50_000].hashCode();
        for (int i = 0; i < 4; i++) {
            System.gc();
        }
    }
}
