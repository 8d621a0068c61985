package twinvm.runtime.gc.serial;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.ObjectLayout;

/** The adaptive state of minor collections: the tenuring threshold, and the padded average of promoted words. */
final class TenuringPolicy {
    private static final int NEWEST_SAMPLE_PERCENT = 10;
    private static final int PROMOTED_PADDING = 3;

    private final SerialConfiguration configuration;
    private int threshold;
    private int sampleCount;
    private double averagePromoted;
    private double deviation;

    TenuringPolicy(SerialConfiguration configuration) {
        this.configuration = configuration;
        threshold = configuration.maxTenuringThreshold();
    }

    /** An object that has already survived this many minor collections is promoted by the next. */
    int getThreshold() {
        return threshold;
    }

    /** Whether the old generation can hold the whole young generation, or at least the padded average promotion. */
    boolean isPromotionSafe(int oldAvailable, int youngUsed) {
        return oldAvailable >= youngUsed || oldAvailable >= averagePromoted + PROMOTED_PADDING * deviation;
    }

    /** Samples the old generation's growth in a successful minor collection or in a full one. */
    void recordPromotion(int words) {
        double weight = Math.max(NEWEST_SAMPLE_PERCENT, 100 / ++sampleCount) / 100.0;
        averagePromoted += weight * (words - averagePromoted);
        if (words != 0) {
            deviation += weight * (Math.abs(words - averagePromoted) - deviation);
        }
    }

    /** Sets the threshold to the first age at which the survivors, youngest first, exceed their target size. */
    CollectionReport.Tenuring adjustThreshold(int[] wordsByAge, int survivorCapacity, boolean promotionFailed) {
        long desired = ObjectLayout.toBytes(survivorCapacity) * configuration.targetSurvivorRatio() / 100;
        List<Long> bytesByAge = new ArrayList<>();
        long total = 0;
        int firstAgeOverTarget = configuration.maxTenuringThreshold();
        for (int age = 0; age < wordsByAge.length; age++) {
            bytesByAge.add(ObjectLayout.toBytes(wordsByAge[age]));
            total += ObjectLayout.toBytes(wordsByAge[age]);
            if (total > desired) {
                firstAgeOverTarget = Math.min(firstAgeOverTarget, age);
            }
        }
        if (!promotionFailed && !configuration.neverTenure()) {
            threshold = firstAgeOverTarget;
        }
        return new CollectionReport.Tenuring(List.copyOf(bytesByAge), desired, threshold, promotionFailed);
    }
}
