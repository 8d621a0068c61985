public class Race extends Thread {
    static int count;

    Race(String name) {
        super(name);
    }

    static int plusOne(int n) {
        return n + 1;
    }

    public void run() {
        for (int i = 0; i < 3; i++) {
            count = plusOne(count);
        }
    }

    public static void main(String[] args) throws Exception {
        Race left = new Race("left");
        Race right = new Race("right");
        left.start();
        right.start();
        left.join();
        right.join();
        System.out.println("count: " + count);
    }
}
