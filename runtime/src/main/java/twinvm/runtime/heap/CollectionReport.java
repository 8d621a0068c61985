package twinvm.runtime.heap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one collection.
 *
 * @param number the index of the collection, from 0
 * @param tenuring present after a minor collection only
 */
public record CollectionReport(
        int number,
        GcCause cause,
        HeapUsage before,
        HeapUsage after,
        long nanos,
        @Nullable Tenuring tenuring) {
    /**
     * The age table after a minor collection, and the tenuring threshold computed from it.
     *
     * @param bytesByAge the bytes in the survivor space, indexed by age
     * @param threshold the age at which the next minor collection promotes
     * @param promotionFailed whether the old generation was too small, so that a full collection follows
     */
    public record Tenuring(List<Long> bytesByAge, long desiredSurvivorBytes, int threshold, boolean promotionFailed) {}

    public boolean isMinor() {
        return tenuring != null;
    }
}
