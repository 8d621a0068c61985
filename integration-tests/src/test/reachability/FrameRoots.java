import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.CountDownLatch;

/** Each method leaves one object in a frame in some way, collects, and prints whether the object survived. */
public class FrameRoots {
    static WeakReference<Object> tracked;
    static volatile boolean spinning;
    static volatile boolean finalized;

    Object field;

    static <T> T track(T object) {
        tracked = new WeakReference<>(object);
        return object;
    }

    static int report(String label) {
        System.gc();
        System.out.println(label + (tracked.refersTo(null) ? ": collected" : ": reachable"));
        return 0;
    }

    static void keepInScope() {
        Object target = track(new Object());
        report("in scope");
        target = null;
        report("assigned null");
    }

    static void leaveScope() {
        {
            byte[] block = track(new byte[1 << 20]);
        }
        report("out of scope");
        int replacement = 0;
        report("slot reused");
    }

    static void assignOnOnePath(boolean condition) {
        if (condition) {
            Object target = track(new Object());
        }
        report("assigned on one path");
    }

    static void assignOnBothPaths(boolean condition) {
        if (condition) {
            Object target = track(new Object());
        } else {
            Object other = null;
        }
        report("assigned on both paths");
    }

    static void releaseParameter(Object parameter) {
        report("parameter");
        parameter = null;
        report("parameter assigned null");
    }

    void ignoreReceiver() {
        report("receiver");
    }

    void copyField() {
        field = track(new Object());
        Object copy = field;
        field = null;
        report("copy of a cleared field");
    }

    static void assignInTry(int[] empty) {
        try {
            Object slotOfTheException = null;
            Object target = empty;
            target = track(new Object());
            empty[0] = 1;
        } catch (RuntimeException e) {
            report("assigned in try, before anything can throw");
        }
    }

    static void catchUnused() {
        try {
            throw track(new IllegalStateException());
        } catch (IllegalStateException e) {
            report("unused exception");
        }
    }

    static class Lazy {
        static int value = report("during class initialization");
    }

    static int initializeClass() {
        Object target = track(new Object());
        return Lazy.value;
    }

    static void spin() {
        Object target = track(new Object());
        spinning = true;
        while (true) {}
    }

    static void collectInAnotherThread() {
        Thread spinner = new Thread(FrameRoots::spin);
        spinner.setDaemon(true);
        spinner.start();
        while (!spinning) {
            Thread.yield();
        }
        report("in another thread's endless loop");
    }

    static class Finalizable {
        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            finalized = true;
        }
    }

    static void finalizeAndClean() throws InterruptedException {
        CountDownLatch cleaned = new CountDownLatch(1);
        Object target = new Finalizable();
        Cleaner.create().register(target, cleaned::countDown);
        System.gc();
        Thread.sleep(20);
        System.out.println("finalized early: " + finalized);
        System.out.println("cleaned early: " + (cleaned.getCount() == 0));
    }

    static void fence() {
        Object target = track(new Object());
        report("reachability fence");
        Reference.reachabilityFence(target);
    }

    public static void main(String[] args) throws InterruptedException {
        keepInScope();
        leaveScope();
        assignOnOnePath(true);
        assignOnBothPaths(true);
        releaseParameter(track(new Object()));
        track(new FrameRoots()).ignoreReceiver();
        new FrameRoots().copyField();
        assignInTry(new int[0]);
        catchUnused();
        initializeClass();
        fence();
        finalizeAndClean();
        collectInAnotherThread();
    }
}
