package twinvm.benchmarks.features;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Monitors, locks, thread creation and hand-offs. */
final class ThreadFeatures {
    static final Object MONITOR = new Object();

    private ThreadFeatures() {}

    static void addTo(Catalog catalog) {
        catalog.add("monitor.enter", index -> {
            synchronized (MONITOR) {
                return index;
            }
        });
        catalog.add("monitor.holdsLock", _ -> Thread.holdsLock(Catalog.class) ? 1 : 0);
        catalog.addLoop("monitor.contended", count -> {
            StringBuffer text = new StringBuffer();
            return runInPair(Thread.ofPlatform(), count, (_, _) -> text.setLength(1));
        });
        catalog.addLoop("monitor.waitNotify", ThreadFeatures::alternate);
        catalog.addLoop("lock.contended", count -> {
            Lock lock = new ReentrantLock();
            return runInPair(Thread.ofPlatform(), count, (_, _) -> {
                lock.lock();
                lock.unlock();
            });
        });
        catalog.add("atomic.increment", index -> new AtomicLong(index).incrementAndGet());
        catalog.add("thread.interrupt", _ -> {
            Thread.currentThread().interrupt();
            LockSupport.park();
            return Thread.interrupted() ? 1 : 0;
        });
        catalog.add("thread.sleepZero", _ -> {
            Thread.sleep(0);
            return 0;
        });
        catalog.add("thread.activeCount", _ -> Integer.signum(Thread.activeCount()));
        catalog.add(
                "thread.allStackTraces",
                _ -> Integer.signum(Thread.getAllStackTraces().size()));
        addThreads(catalog, "thread", Thread::ofPlatform);
        addThreads(catalog, "virtual", Thread::ofVirtual);
        catalog.addLoop("executor.submit", count -> {
            try (ExecutorService executor = Executors.newFixedThreadPool(2)) {
                long sum = 0;
                for (int i = 0; i < count; i++) {
                    sum += CompletableFuture.supplyAsync(() -> 1, executor).get(1, TimeUnit.MINUTES);
                }
                return sum;
            }
        });
        catalog.add(
                "executor.parallelStream",
                _ -> IntStream.range(0, 1000).parallel().sum());
        catalog.addPrepared("thread.scopedValue", () -> {
            ScopedValue<Integer> value = ScopedValue.newInstance();
            return index -> ScopedValue.where(value, index).call(value::get);
        });
    }

    private static void addThreads(Catalog catalog, String kind, Supplier<Thread.Builder> builder) {
        catalog.add(kind + ".start", _ -> {
            builder.get().start(() -> {}).join();
            return 0;
        });
        catalog.addLoop(kind + ".yield", count -> runInPair(builder.get(), count, (_, _) -> Thread.yield()));
        catalog.addLoop(kind + ".queue", count -> {
            BlockingQueue<Integer> queue = new SynchronousQueue<>();
            return runInPair(builder.get(), count, (side, index) -> {
                if (side == 0) {
                    queue.put(index);
                } else {
                    queue.take();
                }
            });
        });
    }

    private interface Step {
        void run(int side, int index) throws InterruptedException;
    }

    private static long alternate(int count) throws InterruptedException {
        int[] nextSide = {0};
        return runInPair(Thread.ofPlatform(), count, (side, _) -> {
            synchronized (nextSide) {
                while (nextSide[0] != side) {
                    nextSide.wait();
                }
                nextSide[0] = 1 - side;
                nextSide.notify();
            }
        });
    }

    /** Runs {@code count} steps on each of two threads, and returns the number that completed. */
    private static long runInPair(Thread.Builder builder, int count, Step step) throws InterruptedException {
        AtomicLong completedCount = new AtomicLong();
        List<Thread> threads = new ArrayList<>();
        for (int side : new int[] {0, 1}) {
            threads.add(builder.start(() -> {
                try {
                    for (int index = 0; index < count; index++) {
                        step.run(side, index);
                    }
                    completedCount.addAndGet(count);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return completedCount.get();
    }
}
