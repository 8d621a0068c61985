package twinvm.runtime.threads;

import twinvm.runtime.hostio.HostEnvironment;

/** What {@code ThreadMXBean} reports about one thread. Times are by the host's clock. */
public final class ThreadCounters {
    private static final long NOT_TIMED = Long.MIN_VALUE;

    // The totals of the completed time slices.
    long cpuNanos;
    long allocatedBytes;

    public long blockedCount;
    public long waitedCount;
    private long blockedNanos;
    private long waitedNanos;
    private long waitStartTime = NOT_TIMED;

    private static boolean isCountedAsWaiting(WaitReason reason) {
        return reason == WaitReason.NOTIFICATION || reason == WaitReason.SLEEP || reason == WaitReason.PERMIT;
    }

    /** Call before the thread's wait changes to {@code next}. */
    void recordTransition(GuestThread thread, WaitReason next, boolean timed, HostEnvironment hostEnvironment) {
        // A thread that was woken for a monitor and overtaken is still in the same attempt to enter.
        blockedCount += next == WaitReason.MONITOR && thread.entryState != Synchronizer.EntryState.OVERTAKEN ? 1 : 0;
        waitedCount += isCountedAsWaiting(next) ? 1 : 0;
        if (timed) {
            long now = hostEnvironment.computeDeadline(0);
            blockedNanos = getBlockedNanos(thread.waitReason, now);
            waitedNanos = getWaitedNanos(thread.waitReason, now);
            waitStartTime = now;
        }
    }

    public long getBlockedNanos(WaitReason current, long now) {
        return blockedNanos + (current == WaitReason.MONITOR && waitStartTime != NOT_TIMED ? now - waitStartTime : 0);
    }

    public long getWaitedNanos(WaitReason current, long now) {
        return waitedNanos + (isCountedAsWaiting(current) && waitStartTime != NOT_TIMED ? now - waitStartTime : 0);
    }

    public void resetContentionTimes() {
        blockedNanos = 0;
        waitedNanos = 0;
        waitStartTime = NOT_TIMED;
    }
}
