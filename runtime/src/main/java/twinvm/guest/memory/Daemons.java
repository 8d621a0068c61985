package twinvm.guest.memory;

import twinvm.guest.threads.ThreadLifecycle;

/**
 * The Reference Handler and the Finalizer. Their {@code Thread} objects are created at boot, because they are needed
 * when the heap is full, but the VM starts each only when a collection first has work for it.
 */
public final class Daemons {
    private Daemons() {}

    /** Call once, at boot. */
    public static void createThreads(ThreadGroup system) {
        registerThreads(
                newDaemon(system, "Reference Handler", Thread.MAX_PRIORITY),
                newDaemon(system, "Finalizer", Thread.MAX_PRIORITY - 2));
    }

    private static Thread newDaemon(ThreadGroup group, String name, int priority) {
        Thread thread = new Thread(group, name);
        thread.setDaemon(true);
        thread.setPriority(priority);
        return thread;
    }

    /** The Reference Handler's first frame. */
    static void handleReferences() {
        ThreadLifecycle.attachCurrent();
        while (true) {
            ReferenceSubstitution.processPendingReferences();
        }
    }

    /** The Finalizer's first frame. */
    static void finalizeObjects() {
        ThreadLifecycle.attachCurrent();
        while (true) {
            awaitFinalizable();
            Finalization.finalizePending();
        }
    }

    private static native void registerThreads(Thread referenceHandler, Thread finalizer);

    private static native void awaitFinalizable();
}
