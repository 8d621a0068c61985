package twinvm.workbench;

import java.io.Serializable;
import java.util.List;
import twinvm.workbench.timing.Estimate;

/**
 * How long {@code main} takes, from warmed runs with counters off in a host JVM that ran nothing else.
 *
 * @param samples nanoseconds of each measured run, without booting and translation; sorted, never empty
 * @param translationNanos the time that one run spent translating bytecode to Dalvik code
 */
public record Timing(List<Long> samples, long translationNanos) implements Serializable {

    /** A shorter run consists mostly of class loading and linking, which do not depend on the instruction set. */
    private static final long MIN_USEFUL_NANOS = 10_000_000;

    /** Sorts the samples. */
    public Timing {
        if (samples.isEmpty()) {
            throw new IllegalArgumentException("samples must not be empty");
        }
        samples = samples.stream().sorted().toList();
    }

    /** The median run. */
    public long medianNanos() {
        return computeQuantile(0.5);
    }

    /** The first quartile, or the fastest run if there are fewer than five. */
    public long lowNanos() {
        return computeQuantile(samples.size() < 5 ? 0 : 0.25);
    }

    /** The third quartile, or the slowest run if there are fewer than five. */
    public long highNanos() {
        return computeQuantile(samples.size() < 5 ? 1 : 0.75);
    }

    /** Whether the median is under 10 ms, and so too short to compare. */
    public boolean isTooShort() {
        return medianNanos() < MIN_USEFUL_NANOS;
    }

    /** Whether the 95% confidence interval for the ratio of the two times excludes 1. */
    public boolean differsFrom(Timing other) {
        return estimateNanos().divideBy(other.estimateNanos()).isSignificant();
    }

    private Estimate estimateNanos() {
        return Estimate.ofSingleFork(
                samples.stream().mapToDouble(Long::doubleValue).toArray());
    }

    private long computeQuantile(double fraction) {
        double position = fraction * (samples.size() - 1);
        long below = samples.get((int) Math.floor(position));
        long above = samples.get((int) Math.ceil(position));
        return below + Math.round((above - below) * (position % 1));
    }
}
