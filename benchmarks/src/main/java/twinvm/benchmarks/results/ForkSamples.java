package twinvm.benchmarks.results;

import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What one host JVM measured.
 *
 * @param nanos the mean time of a call in each iteration, in order; collection is part of it, translation is not
 * @param collectionNanos the part of a call spent collecting the guest heap
 * @param translationNanos all the time spent translating the program and the library code it reached
 */
public record ForkSamples(List<Double> nanos, double collectionNanos, double translationNanos) {
    /** A fork whose last iteration is faster than its first by this factor had not reached steady state. */
    private static final double WARM_UP_RATIO = 1.25;

    /** Checks the samples, since they may come from a file. */
    public ForkSamples {
        nanos = List.copyOf(nanos);
        if (nanos.size() < 2 || !nanos.stream().allMatch(time -> time > 0 && Double.isFinite(time))) {
            throw new IllegalArgumentException("A fork needs at least two positive times");
        }
    }

    double getMeanNanos() {
        return StatUtils.mean(toArray());
    }

    double[] toArray() {
        return nanos.stream().mapToDouble(Double::doubleValue).toArray();
    }

    boolean wasWarmingUp() {
        return nanos.getFirst() > WARM_UP_RATIO * nanos.getLast();
    }
}
