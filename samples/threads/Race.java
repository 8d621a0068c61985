/** Two threads increment one counter without a lock. Try --seed 1, --seed 2, or --time-slice 1000000. */
public class Race {
    static int counter;

    static void increment() {
        counter++;
    }

    static void count() {
        for (int i = 0; i < 50_000; i++) {
            increment();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(Race::count);
        Thread second = new Thread(Race::count);
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(counter + " of 100000");
    }
}
