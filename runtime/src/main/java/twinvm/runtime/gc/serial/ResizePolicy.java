package twinvm.runtime.gc.serial;

import twinvm.runtime.flags.ByteSizes;
import twinvm.runtime.heap.ObjectLayout;

/** The rules by which HotSpot's Serial collector sizes its generations. Parameters and results are in words. */
final class ResizePolicy {
    private static final int PAGE_WORDS = ObjectLayout.toWords(4 << 10);

    /** HotSpot's {@code MinHeapDeltaBytes}: the minimum step by which the old generation is resized. */
    private static final int MIN_DELTA_WORDS = ObjectLayout.toWords(192 << 10);

    /** HotSpot's {@code NewSizeThreadIncrease}, for the main thread. */
    private static final int THREAD_INCREASE_BYTES = 5320;

    private final SerialConfiguration configuration;
    /**
     * The percentage of the excess capacity to release. It rises with each consecutive full collection that finds an
     * excess.
     */
    private int shrinkPercent;

    ResizePolicy(SerialConfiguration configuration) {
        this.configuration = configuration;
    }

    /** The old generation's capacity once it has expanded by at least {@code words}, within its maximum. */
    int computeExpandedCapacity(int capacity, long words) {
        long increment = Math.max(MIN_DELTA_WORDS, (words + PAGE_WORDS - 1) & -PAGE_WORDS);
        return (int) Math.min(
                capacity + increment, ObjectLayout.toWords(configuration.sizes().maxOld()));
    }

    /** The old generation's capacity after a full collection has left {@code used} words in it. */
    int computeOldCapacity(int used, int capacity) {
        int currentPercent = configuration.shrinkInSteps() ? shrinkPercent : 100;
        shrinkPercent = 0;
        long shortfall = computeCapacityWithFree(used, configuration.minFreePercent()) - capacity;
        if (shortfall >= MIN_DELTA_WORDS || used > capacity) {
            return computeExpandedCapacity(capacity, shortfall);
        }
        long excess = capacity - computeCapacityWithFree(used, configuration.maxFreePercent());
        if (excess <= 0) {
            return capacity;
        }
        shrinkPercent = currentPercent == 0 ? 10 : Math.min(100, currentPercent * 4);
        int decrement = (int) (excess * currentPercent / 100);
        return decrement < MIN_DELTA_WORDS ? capacity : capacity - (decrement & -PAGE_WORDS);
    }

    private long computeCapacityWithFree(int used, int freePercent) {
        return freePercent == 100
                ? Integer.MAX_VALUE
                : Math.max(ObjectLayout.toWords(configuration.sizes().initialOld()), used * 100L / (100 - freePercent));
    }

    /**
     * The young generation's size after a collection that has left both survivor spaces empty. It does not shrink
     * while Eden holds objects.
     */
    int computeYoungSize(int oldCapacity, int youngSize, int edenUsed) {
        long share = ByteSizes.alignUp(
                ObjectLayout.toBytes(oldCapacity) / configuration.newRatio() + THREAD_INCREASE_BYTES,
                GenerationSizes.ALIGNMENT);
        long bytes = Math.clamp(
                share,
                configuration.sizes().initialYoung(),
                configuration.sizes().maxYoung());
        boolean holdsEden = edenUsed == 0
                || (ObjectLayout.toWords(bytes) > youngSize
                        && ObjectLayout.toWords(bytes - 2 * configuration.computeSurvivorBytes(bytes)) >= edenUsed);
        return holdsEden ? ObjectLayout.toWords(bytes) : youngSize;
    }
}
