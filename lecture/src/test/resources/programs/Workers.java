public class Workers {
    static int count;

    static void increment() {
        int seen = count;
        Thread.yield();
        count = seen + 1;
    }

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(Workers::increment, "worker");
        Thread second = new Thread(Workers::increment, "worker");
        first.start();
        second.start();
        first.join();
        second.join();
    }
}
