import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** A tour of java.util.concurrent, with many timeouts. It never reads the clock itself. */
public class Concurrent {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        futures(pool);
        queues(pool);
        barriers(pool);
        collections(pool);
        pipes(pool);
        pool.shutdown();
        System.out.println(pool.awaitTermination(60, SECONDS));
        schedules();
        forks();
    }

    static void futures(ExecutorService pool) throws Exception {
        Future<?> slow = pool.submit(() -> new CountDownLatch(1).await(1, TimeUnit.DAYS));
        try {
            slow.get(10, MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println("timed out, cancelled " + slow.cancel(true));
        }
        System.out.println(pool.<String>invokeAny(List.of(() -> "only"), 60, SECONDS));
        System.out.println(CompletableFuture.supplyAsync(() -> 6)
                .thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b)
                .get(60, SECONDS));
        System.out.println(new CompletableFuture<>().completeOnTimeout("default", 10, MILLISECONDS).join());
    }

    static void queues(ExecutorService pool) throws Exception {
        for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(
                new ArrayBlockingQueue<>(2),
                new LinkedBlockingDeque<>(2),
                new SynchronousQueue<>(),
                new LinkedTransferQueue<>())) {
            pool.submit(() -> {
                for (int i = 1; i <= 20; i++) {
                    queue.put(i);
                }
                return null;
            });
            int sum = 0;
            for (int i = 0; i < 20; i++) {
                sum += queue.poll(60, SECONDS);
            }
            System.out.println(sum + " " + queue.poll(2, MILLISECONDS));
        }
    }

    static void barriers(ExecutorService pool) throws Exception {
        AtomicInteger rounds = new AtomicInteger();
        CyclicBarrier barrier = new CyclicBarrier(2, rounds::incrementAndGet);
        Phaser phaser = new Phaser(2);
        Exchanger<String> exchanger = new Exchanger<>();
        List<Callable<String>> parties = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            parties.add(() -> {
                barrier.await(60, SECONDS);
                phaser.awaitAdvanceInterruptibly(phaser.arrive(), 60, SECONDS);
                return exchanger.exchange(name, 60, SECONDS);
            });
        }
        for (Future<String> party : pool.invokeAll(parties)) {
            System.out.println(party.get() + rounds + phaser.getPhase());
        }
        StampedLock stamped = new StampedLock();
        stamped.writeLock();
        System.out.println(stamped.tryReadLock(2, MILLISECONDS) + " " + new Semaphore(0).tryAcquire(2, MILLISECONDS));
    }

    static void collections(ExecutorService pool) throws Exception {
        Map<Integer, Integer> hashed = new ConcurrentHashMap<>();
        Map<Integer, Integer> sorted = new ConcurrentSkipListMap<>();
        LongAdder adder = new LongAdder();
        ReadWriteLock lock = new ReentrantReadWriteLock();
        int[] guarded = {0};
        Callable<Void> task = () -> {
            for (int i = 0; i < 500; i++) {
                hashed.merge(i % 50, 1, Integer::sum);
                sorted.merge(i % 50, 1, Integer::sum);
                adder.add(i);
                lock.writeLock().lock();
                guarded[0]++;
                lock.writeLock().unlock();
            }
            return null;
        };
        pool.invokeAll(List.of(task, task, task));
        System.out.println(hashed.equals(sorted) + " " + hashed.get(7) + " " + adder + " " + guarded[0]);
    }

    static void pipes(ExecutorService pool) throws Exception {
        PipedWriter writer = new PipedWriter();
        BufferedReader reader = new BufferedReader(new PipedReader(writer));
        pool.submit(() -> {
            writer.append("through a pipe\n").close();
            return null;
        });
        System.out.println(reader.readLine());
    }

    static void schedules() throws Exception {
        ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);
        CountDownLatch ticks = new CountDownLatch(6);
        scheduler.scheduleAtFixedRate(ticks::countDown, 0, 5, MILLISECONDS);
        System.out.println(scheduler.schedule(() -> "later", 10, MILLISECONDS).get());
        ticks.await();
        scheduler.shutdownNow();
        Timer timer = new Timer();
        Semaphore rings = new Semaphore(0);
        timer.schedule(new TimerTask() {
            @Override
            public void run() {
                rings.release();
            }
        }, 5, 5);
        rings.acquire(3);
        timer.cancel();
    }

    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) {
                return n;
            }
            ForkJoinTask<Integer> first = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + first.join();
        }
    }

    static void forks() {
        System.out.println(new ForkJoinPool(3).invoke(new Fibonacci(14)));
        System.out.println(IntStream.range(0, 5_000).parallel().boxed()
                .collect(Collectors.groupingBy(i -> i % 3, TreeMap::new, Collectors.counting())).toString());
    }
}
