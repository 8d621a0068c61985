package twinvm.guest.memory;

import java.lang.management.MemoryUsage;
import org.jspecify.annotations.Nullable;

/** The natives behind the memory beans. A usage is passed as four longs: initial, used, committed and maximum bytes. */
final class MemoryQueries {
    static final int USAGE_LENGTH = 4;

    private MemoryQueries() {}

    static MemoryUsage toUsage(long[] values, int offset) {
        return new MemoryUsage(values[offset], values[offset + 1], values[offset + 2], values[offset + 3]);
    }

    static native String[] getPoolNames();

    static native boolean isHeap(String pool);

    static native boolean supportsUsageThreshold(String pool);

    static native long[] getUsage(String pool);

    static native long[] getPeakUsage(String pool);

    static native void resetPeakUsage(String pool);

    static native long[] getCollectionUsage(String pool);

    static native long[] getHeapUsage();

    static native long[] getNonHeapUsage();

    static native String[] getManagerNames();

    static native boolean isCollector(String manager);

    static native boolean managesPool(String manager, String pool);

    static native long getCollectionCount(String collector);

    static native long getCollectionMillis(String collector);

    /** The id, the start and end times, and then each pool's usage before and after; null before the first. */
    static native long @Nullable [] getLastCollection(String collector);

    static native long getTotalClassCount();

    static native long getUnloadedClassCount();

    static native int getPendingFinalizerCount();

    /** Whether collections, or else loaded classes, are logged on standard output. */
    static native boolean isVerbose(boolean collections);

    static native void setVerbose(boolean collections, boolean verbose);
}
