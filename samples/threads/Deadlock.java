/** Two threads take the same two monitors in opposite orders. A real JVM hangs; twinvm names the cycle. */
public class Deadlock {
    static class Fork {}

    static void eat(Fork first, Fork second) {
        synchronized (first) {
            think();
            synchronized (second) {
                System.out.println(Thread.currentThread().getName() + " eats");
            }
        }
    }

    static void think() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static void main(String[] args) {
        Fork left = new Fork();
        Fork right = new Fork();
        new Thread(() -> eat(left, right), "Plato").start();
        new Thread(() -> eat(right, left), "Kant").start();
    }
}
