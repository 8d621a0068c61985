package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.hostio.HostEnvironment;

/** Attributes CPU time, allocation and contention to threads, in their {@link ThreadCounters}. */
public final class ThreadAccounting {
    private final Heap heap;
    private final HostEnvironment hostEnvironment;
    private @Nullable GuestThread running;
    private long sliceStartNanos;
    private long allocatedBeforeSlice;
    private boolean contentionTimed;

    ThreadAccounting(Heap heap, HostEnvironment hostEnvironment) {
        this.heap = heap;
        this.hostEnvironment = hostEnvironment;
    }

    void beginTimeSlice(GuestThread thread) {
        running = thread;
        allocatedBeforeSlice = heap.getAllocatedBytes();
        sliceStartNanos = hostEnvironment.computeDeadline(0);
    }

    void endTimeSlice(GuestThread thread) {
        thread.counters.cpuNanos = getCpuNanos(thread);
        thread.counters.allocatedBytes = getAllocatedBytes(thread);
        running = null;
    }

    /** Call before the wait reason of {@code thread} changes to {@code next}. */
    void recordTransition(GuestThread thread, WaitReason next) {
        thread.counters.recordTransition(thread, next, contentionTimed, hostEnvironment);
    }

    /** The time on the host's clock for which {@code thread} has been the running thread. */
    public long getCpuNanos(GuestThread thread) {
        return thread.counters.cpuNanos
                + (thread == running ? hostEnvironment.computeDeadline(0) - sliceStartNanos : 0);
    }

    public long getAllocatedBytes(GuestThread thread) {
        return thread.counters.allocatedBytes
                + (thread == running ? heap.getAllocatedBytes() - allocatedBeforeSlice : 0);
    }

    public boolean isContentionTimed() {
        return contentionTimed;
    }

    public void setContentionTimed(boolean enabled) {
        contentionTimed = enabled;
    }
}
