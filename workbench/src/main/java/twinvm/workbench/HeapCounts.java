package twinvm.workbench;

import java.util.List;

/**
 * Allocation and collection counts from the start of {@code main}.
 *
 * @param allocations objects and arrays allocated
 * @param allocatedBytes their size, headers included
 * @param minorCollections collections of the young generation
 * @param fullCollections collections of the whole heap
 * @param collections the first {@value #MAX_LISTED} of both kinds, in order
 * @param promotedBytes what minor and full collections moved from the young generation to the old one
 * @param liveBytes what the last collection left in the heap, or 0 if there was none; a minor collection leaves the
 *     whole old generation
 */
public record HeapCounts(
        long allocations,
        long allocatedBytes,
        long minorCollections,
        long fullCollections,
        List<GarbageCollection> collections,
        long promotedBytes,
        long liveBytes) {
    /** The maximum size of {@link #collections}. */
    public static final int MAX_LISTED = 2_000;

    /** Counts in which {@code promotedBytes} and {@code liveBytes} are 0. */
    public HeapCounts(
            long allocations,
            long allocatedBytes,
            long minorCollections,
            long fullCollections,
            List<GarbageCollection> collections) {
        this(allocations, allocatedBytes, minorCollections, fullCollections, collections, 0, 0);
    }
}
