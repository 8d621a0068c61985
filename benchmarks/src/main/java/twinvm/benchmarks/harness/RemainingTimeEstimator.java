package twinvm.benchmarks.harness;

import java.time.Duration;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.MeasurementOptions;

/** Estimates a run's remaining time from its planned warm-ups and iterations, and the mean overhead of a fork. */
final class RemainingTimeEstimator {
    /** The initial estimate for starting a JVM, booting the guest and counting. */
    private static final long INITIAL_OVERHEAD_MILLIS = 1_500;

    private long overheadMillis = INITIAL_OVERHEAD_MILLIS;
    private int forkCount = 1;

    /** Records a fork whose total time was {@code millis}. */
    void recordFork(MeasurementOptions options, BenchmarkEngine engine, long millis) {
        overheadMillis += Math.max(0, millis - getPlannedMillis(options, engine));
        forkCount++;
    }

    Duration estimateRemainingTime(BenchmarkRun results) {
        return Duration.ofMillis(results.targetResults().stream()
                .mapToLong(result -> results.countRemainingForks(result)
                        * (getPlannedMillis(results.options(), result.engine()) + overheadMillis / forkCount))
                .sum());
    }

    /** Such as {@code 40 s} or {@code 12 min}. */
    static String formatDuration(Duration time) {
        return time.toSeconds() < 100
                ? time.toSeconds() + " s"
                : time.plusSeconds(30).toMinutes() + " min";
    }

    private static long getPlannedMillis(MeasurementOptions options, BenchmarkEngine engine) {
        return options.getWarmupMillis(engine) + options.iterations() * options.iterationMillis();
    }
}
