package twinvm.workbench.timing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import twinvm.workbench.Timing;

/** The times of one column's runs, and the rule for when there are enough. */
final class TimeSamples {
    private static final long SECOND = 1_000_000_000;
    private static final int MAX_COUNT = 25;

    /** A smaller error would narrow the interval by a tenth at most, since that includes the error between forks. */
    private static final double TARGET_RELATIVE_ERROR = Estimate.ASSUMED_FORK_ERROR / 2;

    /** A median this far above the fastest run was taken while the host was recompiling the loop. */
    private static final double RECOMPILING_RATIO = 1.3;

    private final List<Long> samples = new ArrayList<>();
    private long fastestNanos = Long.MAX_VALUE;
    private long elapsedNanos;

    /** Adds the time that {@code timer} returns, and returns it. */
    long measure(LongSupplier timer) {
        long start = System.nanoTime();
        long nanos = timer.getAsLong();
        elapsedNanos += Math.max(nanos, System.nanoTime() - start);
        fastestNanos = Math.min(fastestNanos, nanos);
        samples.add(nanos);
        return nanos;
    }

    /** Forgets the samples, but not the fastest run. */
    void discard() {
        samples.clear();
        elapsedNanos = 0;
    }

    /** Whether the mean is precise. The required count also falls as the elapsed time grows. */
    boolean isSufficient() {
        int count = samples.size();
        return count >= MAX_COUNT
                || (count >= 5 && elapsedNanos > SECOND / 2)
                || (count >= 3 && (elapsedNanos > SECOND || computeRelativeError() <= TARGET_RELATIVE_ERROR))
                || (count >= 2 && elapsedNanos > 5 * SECOND);
    }

    /** Whether the samples are far slower than an earlier run, and short enough to repeat. */
    boolean suggestsRecompilation() {
        long medianNanos = new Timing(samples, 0).medianNanos();
        return medianNanos >= RECOMPILING_RATIO * fastestNanos && medianNanos <= SECOND;
    }

    List<Long> toList() {
        return List.copyOf(samples);
    }

    private double computeRelativeError() {
        return Estimate.ofMean(samples.stream().mapToDouble(Long::doubleValue).toArray())
                .relativeError();
    }
}
