import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Starts threads until no further stack fits. A larger -Xss means fewer threads. Do not run this with plain java, where
 * the limit is the whole machine's.
 *
 * <pre>twinvm run -Xss1m --max-stack-memory 16m samples/memory/TooManyThreads.java</pre>
 */
public class TooManyThreads {
    public static void main(String[] args) throws InterruptedException {
        Semaphore semaphore = new Semaphore(0);
        List<Thread> started = new ArrayList<>();
        try {
            while (true) {
                Thread thread = new Thread(semaphore::acquireUninterruptibly);
                thread.start();
                started.add(thread);
            }
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        System.out.println("Threads beside main: " + started.size());

        semaphore.release(started.size());
        for (Thread thread : started) {
            thread.join();
        }
        new Thread(() -> System.out.println("Their stacks are free again")).start();
    }
}
