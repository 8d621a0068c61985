import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Threads by their oldest means: monitors, sleeps, interrupts and groups. */
public class Monitors {
    interface Body {
        void run() throws Exception;
    }

    static volatile boolean stop;
    static long counter;

    public static void main(String[] args) throws Exception {
        groups();
        states();
        interrupts();
        misuse();
        exclusion();
        busyNeighbours();
        sleepersWakeInOrder();
        waitersSurviveCollections();
        failures();
        deepStack();
        beans();
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        start("last", () -> {
            main.join();
            Thread.sleep(20);
            System.out.println("main is " + main.getState());
        });
    }

    static Thread start(String name, Body body) {
        return start(name, false, body);
    }

    static Thread start(String name, boolean daemon, Body body) {
        Thread thread = new Thread(() -> attempt(null, body), name);
        thread.setDaemon(daemon);
        thread.start();
        return thread;
    }

    static void attempt(String label, Body body) {
        try {
            body.run();
        } catch (Exception e) {
            System.out.println((label == null ? Thread.currentThread().getName() : label) + ": " + e);
        }
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            Thread.yield();
        }
    }

    static void groups() throws Exception {
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + " " + main.getPriority() + " " + main.getThreadGroup() + Thread.activeCount());
        ThreadGroup group = new ThreadGroup("workers");
        Thread member = new Thread(group, () -> attempt(null, () -> Thread.sleep(60_000)));
        member.start();
        await(member, Thread.State.TIMED_WAITING);
        System.out.println(group.activeCount() + " " + Thread.getAllStackTraces().containsKey(member));
        System.out.println(member.getStackTrace()[0].getClassName() + " " + member.getStackTrace()[0].isNativeMethod());
        group.interrupt();
        member.join();
        System.out.println(member.getThreadGroup() + " " + member.isAlive() + " " + member.getStackTrace().length);
    }

    static void states() throws Exception {
        Object lock = new Object();
        Thread thread = new Thread(() -> attempt(null, () -> {
            synchronized (lock) {
                synchronized (lock) {
                    lock.wait();
                }
                System.out.println("still holds it: " + Thread.holdsLock(lock));
                lock.wait(60_000);
            }
            LockSupport.park();
        }));
        System.out.println(thread.getState());
        synchronized (lock) {
            thread.start();
            await(thread, Thread.State.BLOCKED);
        }
        await(thread, Thread.State.WAITING);
        synchronized (lock) {
            lock.notify();
            await(thread, Thread.State.BLOCKED);
        }
        await(thread, Thread.State.TIMED_WAITING);
        synchronized (lock) {
            lock.notifyAll();
        }
        await(thread, Thread.State.WAITING);
        LockSupport.unpark(thread);
        thread.join();
        System.out.println(thread.getState());
    }

    static void interrupts() throws Exception {
        Object lock = new Object();
        Thread waiter = start("waiter", () -> {
            synchronized (lock) {
                attempt("wait", lock::wait);
                System.out.println(Thread.holdsLock(lock) + " " + Thread.interrupted());
            }
        });
        await(waiter, Thread.State.WAITING);
        waiter.interrupt();
        waiter.join();
        Thread.currentThread().interrupt();
        LockSupport.park();
        attempt("sleep", () -> Thread.sleep(0));
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkUntil(1);
        LockSupport.parkNanos(1_000);
        System.out.println("parked " + Thread.interrupted());
    }

    static void misuse() {
        Object lock = new Object();
        attempt("wait", lock::wait);
        attempt("notify", lock::notify);
        attempt("negative wait", () -> lock.wait(-1));
        attempt("negative sleep", () -> Thread.sleep(-1));
        attempt("restart", Thread.currentThread()::start);
    }

    static synchronized void increment() {
        counter = next(counter);
    }

    static long next(long value) {
        return value + 1;
    }

    static void exclusion() throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            threads.add(start("adder", () -> {
                for (int j = 0; j < 10_000; j++) {
                    increment();
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(counter);
    }

    /** Neither a loop without calls, nor one that hardly ever leaves a monitor, may keep a sleeper from its turn. */
    static void busyNeighbours() throws Exception {
        Thread spinner = start("spinner", () -> {
            while (!stop) {}
        });
        Thread hog = start("hog", () -> {
            while (!stop) {
                synchronized (Monitors.class) {
                    next(next(next(0)));
                }
            }
        });
        Thread.sleep(5);
        synchronized (Monitors.class) {
            stop = true;
        }
        spinner.join();
        hog.join();
        System.out.println("stopped");
    }

    static void sleepersWakeInOrder() throws Exception {
        List<Integer> order = Collections.synchronizedList(new ArrayList<>());
        List<Thread> threads = new ArrayList<>();
        long before = System.nanoTime();
        for (int millis : new int[] {400, 1, 200}) {
            threads.add(start("sleeper", () -> {
                Thread.sleep(millis);
                order.add(millis);
            }));
        }
        for (Thread thread : threads) {
            thread.join(60_000);
        }
        System.out.println(order + " " + (System.nanoTime() - before >= 400_000_000));
    }

    static void waitersSurviveCollections() throws Exception {
        Map<Thread, Object> waiters = new LinkedHashMap<>();
        for (int i = 0; i < 20; i++) {
            Object lock = new int[i];
            Thread thread = start("waiter", () -> {
                synchronized (lock) {
                    lock.wait();
                }
            });
            await(thread, Thread.State.WAITING);
            waiters.put(thread, lock);
        }
        System.gc();
        for (Object lock : waiters.values()) {
            synchronized (lock) {
                lock.notify();
            }
        }
        for (Thread thread : waiters.keySet()) {
            thread.join();
        }
        System.out.println("all woke");
    }

    static void failures() throws Exception {
        Thread failing = new Thread(() -> {
            synchronized (Monitors.class) {
                throw new IllegalStateException("planned");
            }
        });
        failing.setUncaughtExceptionHandler((thread, e) -> {
            StackTraceElement[] frames = e.getStackTrace();
            System.out.println(e + " in " + frames[frames.length - 1].getMethodName() + " of " + frames.length);
            throw new IllegalArgumentException();
        });
        failing.start();
        failing.join();
        increment();
    }

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    static void deepStack() throws Exception {
        Thread deep = new Thread(null, () -> System.out.println(depth(200_000)), "deep", 256 << 20);
        deep.start();
        deep.join();
    }

    /** A deadlock among daemons holds nobody else up. */
    static void beans() throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch both = new CountDownLatch(2);
        Thread first = start("first", true, () -> {
            synchronized (monitor) {
                both.countDown();
                both.await();
                lock.lock();
            }
        });
        start("second", true, () -> {
            lock.lock();
            both.countDown();
            both.await();
            synchronized (monitor) {
                lock.unlock();
            }
        });
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        while (bean.findDeadlockedThreads() == null) {
            Thread.sleep(5);
        }
        Set<String> lines = new TreeSet<>();
        for (ThreadInfo info : bean.getThreadInfo(bean.findDeadlockedThreads(), true, true)) {
            lines.add(info.getThreadName() + " " + info.getThreadState() + " " + info.getLockInfo().getClassName() + " "
                    + info.getLockOwnerName() + " " + info.getLockedMonitors().length);
        }
        System.out.println(lines + " " + bean.findMonitorDeadlockedThreads());
        System.out.println(bean.getThreadInfo(first.getId()).getThreadName() + " " + (bean.getThreadCount() >= 3));
        System.out.println(bean.getCurrentThreadCpuTime() > 0 && ManagementFactory.getRuntimeMXBean().getUptime() > 0);
        System.out.println(ManagementFactory.getRuntimeMXBean().getName().contains("@"));
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Dfile.encoding=UTF-8"));
        var extended = (com.sun.management.ThreadMXBean) bean;
        long before = extended.getCurrentThreadAllocatedBytes();
        start("other", () -> Arrays.fill(new byte[3_000_000], (byte) 1)).join();
        counter = new byte[1_000_000].clone().length;
        System.out.println((extended.getThreadAllocatedBytes(Thread.currentThread().getId()) - before) / 1_000_000);
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getName());
    }
}
