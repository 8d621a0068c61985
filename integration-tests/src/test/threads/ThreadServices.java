import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import sun.misc.Signal;

/** The less common uses of threads: virtual threads, scoped values, deadlines and signals. */
public class ThreadServices {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static void check(String name, Callable<Object> clause) {
        try {
            System.out.println(name + ": " + clause.call());
        } catch (Exception | StackOverflowError e) {
            System.out.println(name + ": " + e);
        }
    }

    static int recurse() {
        return ScopedValue.where(USER, "inner").call(() -> recurse() + 1);
    }

    static void sleep(long millis) {
        LockSupport.parkNanos(millis * 1_000_000);
    }

    public static void main(String[] args) {
        check("scoped value after overflow", () -> ScopedValue.where(USER, "outer").call(() -> {
            try {
                return "returned " + recurse();
            } catch (StackOverflowError e) {
                return USER.get();
            }
        }));
        check("unbound", USER::get);
        check("virtual thread", () -> {
            Thread thread = Thread.ofVirtual().name("virtual").unstarted(LockSupport::park);
            String states = thread.getState() + " " + thread.getThreadGroup().getName();
            thread.start();
            while (thread.getState() != Thread.State.WAITING) sleep(1);
            states += " " + Thread.getAllStackTraces().containsKey(thread) + " " + (thread.getStackTrace().length > 0);
            thread.interrupt();
            return states + " " + thread.join(Duration.ofSeconds(10)) + " " + thread.getState() + " " + thread.isInterrupted();
        });
        check("virtual thread per task", () -> {
            LongAdder sum = new LongAdder();
            try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                for (int i = 0; i < 500; i++) {
                    executor.submit(() -> {
                        Thread.sleep(10);
                        sum.increment();
                        return null;
                    });
                }
            }
            return sum;
        });
        check("run a virtual thread directly", () -> {
            AtomicBoolean ran = new AtomicBoolean();
            Thread.ofVirtual().unstarted(() -> ran.set(true)).run();
            return ran;
        });
        check("await a date", () -> {
            ReentrantLock lock = new ReentrantLock();
            lock.lock();
            return lock.newCondition().awaitUntil(new Date(System.currentTimeMillis() + 20));
        });
        check("scheduled fork-join pool", () -> {
            try (var pool = new ForkJoinPool(2)) {
                return pool.schedule(() -> "late", 20, TimeUnit.MILLISECONDS).get();
            }
        });
        check("or timeout", () -> new CompletableFuture<>().orTimeout(20, TimeUnit.MILLISECONDS).get());
        check("concurrent gatherer", () -> List.of(3, 1, 2).stream()
                .gather(java.util.stream.Gatherers.mapConcurrent(2, n -> n * 2))
                .toList());
        check("publisher", () -> {
            List<Integer> items = new ArrayList<>();
            CompletableFuture<Void> done;
            try (var publisher = new SubmissionPublisher<Integer>()) {
                done = publisher.consume(items::add);
                List.of(1, 2, 3).forEach(publisher::submit);
            }
            done.get();
            return items;
        });
        check("thread group", () -> {
            ThreadGroup group = new ThreadGroup("group");
            Thread member = new Thread(group, LockSupport::park);
            member.start();
            int count = group.activeCount();
            group.interrupt();
            member.join();
            return count + " " + group.activeCount();
        });
        check("raised signal", () -> {
            var received = new CompletableFuture<String>();
            Signal signal = new Signal("TERM");
            Signal.handle(signal, _ -> received.complete(Thread.currentThread().getName() + Thread.currentThread().isDaemon()));
            Signal.raise(signal);
            return received.get() + " " + signal.getNumber();
        });
        check("reserved signal", () -> Signal.handle(new Signal("QUIT"), _ -> {}));
        check("unknown signal", () -> new Signal("NONE"));
    }
}
