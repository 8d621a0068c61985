package twinvm.benchmarks.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.timing.Estimate;

/**
 * The measurements of one program on one engine.
 *
 * @param forks the forks that have finished
 * @param counts the counts; null for a peer
 * @param failure why the engine could not run the program, or null
 * @param skipped why the engine must not run the program, or null
 */
public record TargetResult(
        String program,
        BenchmarkEngine engine,
        List<ForkSamples> forks,
        @JsonProperty("work") @Nullable CallCounts counts,
        @Nullable String failure,
        @Nullable String skipped) {

    /** Validates the components, which may come from a file. */
    public TargetResult {
        Objects.requireNonNull(program);
        Objects.requireNonNull(engine);
        forks = List.copyOf(forks);
    }

    /** A result with no forks. */
    public static TargetResult newEmpty(String program, BenchmarkEngine engine) {
        return new TargetResult(program, engine, List.of(), null, null, null);
    }

    /** This result with {@code fork} appended, and with {@code counted} as its counts unless that is null. */
    public TargetResult withFork(ForkSamples fork, @Nullable CallCounts counted) {
        List<ForkSamples> all = new ArrayList<>(forks);
        all.add(fork);
        return new TargetResult(program, engine, all, counted == null ? counts : counted, null, null);
    }

    /** An engine that fails in any fork has no time. */
    public TargetResult withFailure(String reason) {
        return new TargetResult(program, engine, forks, counts, reason, null);
    }

    /** This result with its remaining forks skipped for {@code reason}. */
    public TargetResult withSkipReason(String reason) {
        return new TargetResult(program, engine, forks, counts, null, reason);
    }

    /** This result without its failure, so that its missing forks are retried. */
    TargetResult withoutFailure() {
        return new TargetResult(program, engine, forks, counts, null, null);
    }

    /** Nanoseconds for a call. */
    public Optional<Estimate> estimateNanos() {
        if (!isTimed()) {
            return Optional.empty();
        }
        // Iterations of one fork share its compiled code and memory layout, so only forks are independent samples.
        return Optional.of(
                forks.size() == 1
                        ? Estimate.ofSingleFork(forks.getFirst().toArray())
                        : Estimate.ofMean(mapForks(ForkSamples::getMeanNanos)));
    }

    /** The fraction of a call's time spent in garbage collection. */
    public Optional<Double> getCollectionShare() {
        return computeGuestMean(fork -> fork.collectionNanos() / fork.getMeanNanos());
    }

    /** The one-off cost of translation, which {@link #estimateNanos} excludes. */
    public Optional<Double> getTranslationNanos() {
        return computeGuestMean(ForkSamples::translationNanos);
    }

    /** The time outside the collector, divided among the instructions. */
    public Optional<Double> getNanosPerInstruction() {
        return getExecutionNanosPer(counts == null ? 0 : counts.instructions());
    }

    /** The time outside the collector, divided among the dispatches. It includes the work that they dispatch to. */
    public Optional<Double> getNanosPerDispatch() {
        return getExecutionNanosPer(counts == null ? 0 : counts.dispatches());
    }

    /** Whether most forks were still speeding up while they were measured. */
    public boolean wasWarmingUp() {
        return 2 * forks.stream().filter(ForkSamples::wasWarmingUp).count() > forks.size();
    }

    private boolean isTimed() {
        return !forks.isEmpty() && failure == null;
    }

    private Optional<Double> getExecutionNanosPer(long events) {
        return events == 0
                ? Optional.empty()
                : computeGuestMean(fork -> (fork.getMeanNanos() - fork.collectionNanos()) / events);
    }

    /** Empty for a peer, whose collector and compiler are not measured. */
    private Optional<Double> computeGuestMean(ToDoubleFunction<ForkSamples> metric) {
        return !isTimed() || engine.isPeer() ? Optional.empty() : Optional.of(StatUtils.mean(mapForks(metric)));
    }

    private double[] mapForks(ToDoubleFunction<ForkSamples> metric) {
        return forks.stream().mapToDouble(metric).toArray();
    }
}
