package twinvm.guest.threads;

import java.lang.management.ThreadInfo;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code sun.management.ThreadImpl}, the {@code ThreadMXBean}. */
final class ThreadBeanSubstitution {
    private static final long CLOCK_TICK_NANOS = 10_000_000;

    private ThreadBeanSubstitution() {}

    @Substitute
    static Thread[] getThreads() {
        return ThreadSubstitution.getThreads();
    }

    @Substitute
    static void getThreadInfo1(long[] ids, int maxDepth, @Nullable ThreadInfo[] result) {
        System.arraycopy(createThreadInfos(ids, false, false, maxDepth), 0, result, 0, ids.length);
    }

    @Substitute
    static @Nullable ThreadInfo[] dumpThreads0(
            long @Nullable [] ids, boolean monitors, boolean synchronizers, int maxDepth) {
        return createThreadInfos(ids, monitors, synchronizers, maxDepth);
    }

    /** A null {@code ids} selects all threads. */
    private static @Nullable ThreadInfo[] createThreadInfos(
            long @Nullable [] ids, boolean monitors, boolean synchronizers, int maxDepth) {
        Thread[] threads = ThreadSubstitution.getThreads();
        @Nullable ThreadInfo[] result = new ThreadInfo[ids == null ? threads.length : ids.length];
        for (int i = 0; i < result.length; i++) {
            Thread thread = ids == null ? threads[i] : ThreadMonitoring.findThread(ids[i]);
            result[i] = thread == null
                    ? null
                    : ThreadMonitoring.createThreadInfo(thread, monitors, synchronizers, maxDepth);
        }
        return result;
    }

    @Substitute
    static Thread @Nullable [] findMonitorDeadlockedThreads0() {
        return ThreadMonitoring.findDeadlockedThreads(true);
    }

    @Substitute
    static Thread @Nullable [] findDeadlockedThreads0() {
        return ThreadMonitoring.findDeadlockedThreads(false);
    }

    @Substitute
    static long getThreadAllocatedMemory0(long id) {
        Thread thread = ThreadMonitoring.findThread(id);
        return thread == null ? -1 : ThreadMonitoring.getAllocatedBytes(thread);
    }

    @Substitute
    static void getThreadAllocatedMemory1(long[] ids, long[] result) {
        for (int i = 0; i < ids.length; i++) {
            result[i] = getThreadAllocatedMemory0(ids[i]);
        }
    }

    @Substitute
    static long getTotalThreadAllocatedMemory() {
        return ThreadMonitoring.getAllocatedBytes(null);
    }

    @Substitute
    static long getThreadTotalCpuTime0(long id) {
        Thread thread = ThreadMonitoring.findThread(id);
        return thread == null ? -1 : ThreadMonitoring.getCpuNanos(thread);
    }

    @Substitute
    static void getThreadTotalCpuTime1(long[] ids, long[] result) {
        for (int i = 0; i < ids.length; i++) {
            result[i] = getThreadTotalCpuTime0(ids[i]);
        }
    }

    @Substitute
    static void getThreadUserCpuTime1(long[] ids, long[] result) {
        for (int i = 0; i < ids.length; i++) {
            result[i] = getThreadUserCpuTime0(ids[i]);
        }
    }

    @Substitute
    static void setThreadCpuTimeEnabled0(boolean enabled) {
        ThreadMonitoring.cpuTimeDisabled = !enabled;
    }

    @Substitute
    static void setThreadAllocatedMemoryEnabled0(boolean enabled) {
        ThreadMonitoring.allocatedMemoryDisabled = !enabled;
    }

    @Substitute
    static void setThreadContentionMonitoringEnabled0(boolean enabled) {
        ThreadMonitoring.setContentionTimed(enabled);
    }

    /** The library only passes zero, which selects all threads. */
    @Substitute
    static void resetContentionTimes0(long id) {
        for (Thread thread : ThreadSubstitution.getThreads()) {
            ThreadMonitoring.resetContentionTimes(thread);
        }
    }

    @Substitute
    static void resetPeakThreadCount0() {
        ThreadMonitoring.resetPeakCount();
    }

    /** In whole clock ticks of 10 ms, as on Linux. It then seldom exceeds a CPU time that was read just before. */
    @Substitute
    static long getThreadUserCpuTime0(long id) {
        long nanos = getThreadTotalCpuTime0(id);
        return nanos < 0 ? nanos : nanos - nanos % CLOCK_TICK_NANOS;
    }
}
