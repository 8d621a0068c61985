package twinvm.guest.threads;

/** Starts and terminates a guest thread. */
public final class ThreadLifecycle {
    private ThreadLifecycle() {}

    /** The first frame of every thread that a program starts. */
    @SuppressWarnings("DoNotCall") // This is the new thread.
    static void run(Thread thread) {
        try {
            thread.run();
        } catch (Throwable uncaught) {
            dispatchUncaught(uncaught);
        }
        exitCurrent();
    }

    public static void dispatchUncaught(Throwable uncaught) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, uncaught);
        } catch (Throwable failure) {
            reportHandlerFailure(failure);
        }
    }

    /** Runs the library's own clean-up, and lets {@code join} return. */
    public static void exitCurrent() {
        Thread thread = Thread.currentThread();
        try {
            ((ThreadSubstitution) (Object) thread).exit();
        } finally {
            synchronized (thread) {
                detachCurrent();
                thread.notifyAll();
            }
        }
    }

    /** A native, because the handler may have failed with an {@code OutOfMemoryError}. */
    private static native void reportHandlerFailure(Throwable failure);

    /** Marks the current thread as alive, if the VM created it rather than {@code Thread.start}. */
    public static native void attachCurrent();

    private static native void detachCurrent();

    public static native void awaitNonDaemons();
}
