package twinvm.runtime.heap;

import java.util.function.IntConsumer;

/**
 * A garbage collector: the policy that allocates and reclaims objects in a {@link HeapStorage}. Sizes are in words.
 * Only {@link #satisfyFailedAllocation} and the two {@code collect} methods may move objects.
 */
public interface Collector {
    /** The words kept beyond every limit, for allocating an {@code OutOfMemoryError} and its stack trace. */
    int RESERVE_WORDS = 16 * 1024;

    /** The words committed for boot objects at first, so that start-up seldom has to grow the array. */
    int BOOT_WORDS = 512 * 1024;

    /** Which limits apply to an allocation. */
    enum AllocationMode {
        /** Stay within the current capacities, so that a collection is triggered when it is due. */
        NORMAL,
        /** A collection has just run for this instruction: use any space, and expand it up to its maximum. */
        RETRY,
        /** Ignore the limits: the VM is booting, or is allocating an {@code OutOfMemoryError}. */
        UNLIMITED
    }

    /** The words from {@code start} inclusive to {@code end} exclusive. */
    record Extent(int start, int end) {}

    /** Allocates without collecting. Returns the address of {@code words} uninitialized words, or 0. */
    int allocate(int words, AllocationMode mode);

    /** Returns an allocation buffer of at most {@code words} words, which may be empty. */
    Extent allocateBuffer(int words);

    /**
     * Reclaims the unused tail of the last allocation buffer. The heap calls this before it allocates or collects
     * again.
     */
    void retireBuffer(Extent unused);

    /**
     * Collects or expands the heap, no more than is necessary.
     *
     * @param requiredWords the size of the object whose allocation failed
     * @param preferredWords the free space to provide if the limits allow; at least {@code requiredWords}
     * @return whether an object of {@code requiredWords} can now be allocated
     */
    boolean satisfyFailedAllocation(long requiredWords, long preferredWords);

    /** An upper bound on the words that can be allocated without a collection, if the heap expands to its maximum. */
    long getAvailableWords();

    /** Collects the whole heap. */
    void collectFull(GcCause cause);

    /** Runs the collection most likely to expose a missing root or write barrier. */
    void collectForStress();

    /** Until {@link #finishBoot}, objects are allocated in {@link SpaceDescriptor#BOOT} and nothing is collected. */
    void startBoot();

    void finishBoot();

    HeapUsage getUsage();

    SpaceDescriptor getSpace(int ref);

    /** Visits every object, including unreachable ones that have not been reclaimed. */
    void forEachObject(IntConsumer action);

    /** For the verifier: whether the collector would miss the reference in {@code slot} if its card were clean. */
    boolean requiresDirtyCard(int slot);
}
