import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicBoolean;

/** Threads that poll while timers run. Unthrottled, they would execute billions of instructions. */
public class BusyThreads {
    static volatile boolean running;
    static long iterationCount;

    static boolean isRunning() {
        return running;
    }

    static synchronized void increment() {
        iterationCount++;
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static void startBusyThreads(ExecutorService pool, AtomicBoolean cancelled) {
        running = true;
        pool.execute(() -> {
            while (running) iterationCount++;
        });
        pool.execute(() -> {
            while (isRunning()) increment();
        });
        pool.execute(() -> {
            while (true) {
                new StringBuilder(10_000).append("garbage");
                if (cancelled.get()) {
                    break;
                }
            }
        });
        pool.execute(() -> {
            while (!Thread.currentThread().isInterrupted()) increment();
        });
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        AtomicBoolean cancelled = new AtomicBoolean();
        startBusyThreads(pool, cancelled);
        for (int tick = 0; tick < 10; tick++) {
            Thread.sleep(100);
        }
        System.out.println(pool.submit(() -> fibonacci(25)).get(200, TimeUnit.MILLISECONDS));
        System.out.println(new CountDownLatch(1).await(2, TimeUnit.SECONDS));
        running = false;
        cancelled.set(true);
        pool.shutdownNow();
        System.out.println(pool.awaitTermination(1, TimeUnit.SECONDS));
        System.err.println(iterationCount);
    }
}
