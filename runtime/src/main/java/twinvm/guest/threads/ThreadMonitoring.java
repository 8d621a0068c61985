package twinvm.guest.threads;

import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The thread queries of the management beans. */
final class ThreadMonitoring {
    /** An alias of {@code ThreadInfo}, with the constructor that it keeps for the VM. */
    static final class ThreadInfoAlias {
        ThreadInfoAlias(
                Thread thread,
                int status,
                @Nullable Object lock,
                @Nullable Thread lockOwner,
                long blockedCount,
                long blockedTime,
                long waitedCount,
                long waitedTime,
                StackTraceElement[] frames,
                Object[] monitors,
                int[] depthsOfMonitors,
                Object[] synchronizers) {}
    }

    /** These flags only select what the bean reports: the VM always measures. */
    static boolean cpuTimeDisabled;

    static boolean allocatedMemoryDisabled;

    private ThreadMonitoring() {}

    /** The live platform thread with this id. Zero selects the current thread, and finding it allocates nothing. */
    static @Nullable Thread findThread(long id) {
        if (id == 0 || id == Thread.currentThread().threadId()) {
            return Thread.currentThread().isVirtual() ? null : Thread.currentThread();
        }
        for (Thread thread : ThreadSubstitution.getThreads()) {
            if (thread.threadId() == id) {
                return thread;
            }
        }
        return null;
    }

    /** A negative {@code maxDepth} selects all frames. */
    static ThreadInfo createThreadInfo(Thread thread, boolean withMonitors, boolean withSynchronizers, int maxDepth) {
        Object trace = maxDepth == 0 ? null : ((ThreadSubstitution) (Object) thread).getStackTrace0();
        StackTraceElement[] frames = trace == null ? new StackTraceElement[0] : (StackTraceElement[]) trace;
        Object[] monitors = withMonitors ? getLockedMonitors(thread) : new Object[0];
        int[] depths = withMonitors ? getMonitorDepths(thread) : new int[0];
        // The current thread's trace has one more frame than when its depths are computed: getStackTrace0.
        int first = thread == Thread.currentThread() && frames.length > 0 ? 1 : 0;
        int frameCount = maxDepth < 0 ? frames.length - first : Math.min(maxDepth, frames.length - first);
        // Another thread may have run between the three queries.
        int monitorCount = 0;
        for (int i = 0; i < Math.min(monitors.length, depths.length); i++) {
            if (depths[i] < frameCount) {
                monitors[monitorCount] = monitors[i];
                depths[monitorCount++] = depths[i];
            }
        }
        Object info = new ThreadInfoAlias(
                thread,
                getStatus(thread),
                findAwaitedLock(thread),
                findAwaitedLockOwner(thread),
                getBlockedCount(thread),
                getBlockedMillis(thread),
                getWaitedCount(thread),
                getWaitedMillis(thread),
                Arrays.copyOfRange(frames, first, first + frameCount),
                Arrays.copyOf(monitors, monitorCount),
                depths,
                withSynchronizers ? getSynchronizers(thread) : new Object[0]);
        return (ThreadInfo) info;
    }

    /** Returns the threads that are in a cycle of the wait-for graph, or null if there are none. */
    static Thread @Nullable [] findDeadlockedThreads(boolean monitorsOnly) {
        List<Thread> deadlocked = new ArrayList<>();
        for (Thread thread : ThreadSubstitution.getThreads()) {
            List<Thread> path = new ArrayList<>();
            Thread next = thread;
            while (next != null && !path.contains(next) && (!monitorsOnly || next.getState() == Thread.State.BLOCKED)) {
                path.add(next);
                next = findAwaitedLockOwner(next);
            }
            if (next == thread && !path.isEmpty()) {
                deadlocked.add(thread);
            }
        }
        return deadlocked.isEmpty() ? null : deadlocked.toArray(new Thread[0]);
    }

    /** When the VM started, by the program's clock. */
    static native long getStartMillis();

    /** In bytes. A null {@code thread} selects all threads. */
    static native long getAllocatedBytes(@Nullable Thread thread);

    static native long getStartedCount();

    static native int getPeakCount();

    static native void resetPeakCount();

    static native long getCpuNanos(Thread thread);

    static native boolean isContentionTimed();

    static native void setContentionTimed(boolean enabled);

    static native void resetContentionTimes(Thread thread);

    private static native long getBlockedCount(Thread thread);

    private static native long getBlockedMillis(Thread thread);

    private static native long getWaitedCount(Thread thread);

    private static native long getWaitedMillis(Thread thread);

    private static native Object[] getSynchronizers(Thread thread);

    private static native int[] getMonitorDepths(Thread thread);

    private static native int getStatus(Thread thread);

    private static native @Nullable Object findAwaitedLock(Thread thread);

    private static native @Nullable Thread findAwaitedLockOwner(Thread thread);

    private static native Object[] getLockedMonitors(Thread thread);
}
