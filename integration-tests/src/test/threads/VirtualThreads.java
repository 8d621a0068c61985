import java.time.Duration;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Needs JDK 21. */
public class VirtualThreads {
    public static void main(String[] args) throws Exception {
        AtomicInteger done = new AtomicInteger();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 20_000; i++) {
                executor.submit(() -> {
                    Thread.sleep(Duration.ofMillis(200));
                    return done.incrementAndGet();
                });
            }
        }
        System.out.println(done);

        ThreadLocal<String> local = ThreadLocal.withInitial(() -> Thread.currentThread().getName());
        SynchronousQueue<String> queue = new SynchronousQueue<>();
        Thread thread = Thread.ofVirtual().name("virtual-", 7).start(() -> {
            try {
                queue.put(local.get() + " " + Thread.currentThread().isVirtual() + " " + Thread.currentThread().isDaemon());
                queue.take();
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        });
        System.out.println(queue.take() + " " + Thread.getAllStackTraces().containsKey(thread));
        System.out.println(thread.join(Duration.ofMillis(5)));
        thread.interrupt();
        thread.join();
        System.out.println(thread.getState());
    }
}
