package twinvm.runtime.management.references;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Root;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;

/**
 * A guest daemon thread that waits until a collection signals it. It is started, and gets a stack, at the first signal.
 */
final class LazyDaemonThread {
    /**
     * Its first task initializes classes, possibly in a full heap, where an {@code OutOfMemoryError} would terminate
     * it.
     */
    private static final int START_UP_ALLOCATIONS = 100;

    private final Scheduler scheduler;
    private final Root threadObject;
    private final GuestMethod entry;

    private @Nullable GuestThread thread;
    private boolean waiting;

    LazyDaemonThread(Scheduler scheduler, Root threadObject, GuestMethod entry) {
        this.scheduler = scheduler;
        this.threadObject = threadObject;
        this.entry = entry;
    }

    void signal() {
        if (thread == null) {
            thread = scheduler.newThread(MemoryOptions.DEFAULT_STACK_BYTES);
            thread.getObject().ref = threadObject.ref;
            thread.reserveAllocations = START_UP_ALLOCATIONS;
            scheduler.start(thread, entry);
        } else if (waiting) {
            waiting = false;
            scheduler.wake(thread);
        }
    }

    /** Call from a native of this thread: suspends it until the next signal, unless {@code hasWork}. */
    void awaitWork(boolean hasWork) {
        if (!hasWork) {
            waiting = true;
            throw scheduler.suspend(Objects.requireNonNull(thread));
        }
    }
}
