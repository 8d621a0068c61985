package twinvm.benchmarks.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A benchmark run, finished or not.
 *
 * @param started when, in ISO 8601
 * @param guestFlags such as {@code -Xmx8m}
 * @param arguments for {@code main}
 * @param targetResults one for each program on each engine that can run it, in the order of the report
 */
public record BenchmarkRun(
        String started,
        HostInfo host,
        @JsonProperty("effort") MeasurementOptions options,
        List<String> guestFlags,
        List<String> arguments,
        @JsonProperty("cells") List<TargetResult> targetResults) {

    /** Validates the components, which may come from a file. */
    public BenchmarkRun {
        Stream.of(started, host, options).forEach(Objects::requireNonNull);
        guestFlags = List.copyOf(guestFlags);
        arguments = List.copyOf(arguments);
        targetResults = List.copyOf(targetResults);
    }

    public List<String> listPrograms() {
        return targetResults.stream().map(TargetResult::program).distinct().toList();
    }

    public List<BenchmarkEngine> listEngines() {
        return targetResults.stream().map(TargetResult::engine).distinct().toList();
    }

    public Optional<TargetResult> findResult(String program, BenchmarkEngine engine) {
        return targetResults.stream()
                .filter(result ->
                        result.program().equals(program) && result.engine().equals(engine))
                .findFirst();
    }

    /** The results whose engine could not run their program. */
    public List<TargetResult> listFailures() {
        return targetResults.stream().filter(result -> result.failure() != null).toList();
    }

    /** The number of forks that {@code result} still needs. */
    public int countRemainingForks(TargetResult result) {
        return result.failure() == null && result.skipped() == null
                ? Math.max(0, options.forks() - result.forks().size())
                : 0;
    }

    /** The number of forks that the whole run still needs. */
    public int countRemainingForks() {
        return targetResults.stream().mapToInt(this::countRemainingForks).sum();
    }

    /** This run with the result {@code old} replaced by {@code updated}. */
    public BenchmarkRun withResult(TargetResult old, TargetResult updated) {
        List<TargetResult> all = new ArrayList<>(targetResults);
        all.set(all.indexOf(old), updated);
        return new BenchmarkRun(started, host, options, guestFlags, arguments, all);
    }

    /** Whether {@code saved} measures the same things in the same way, apart from how many forks it asks for. */
    public boolean canResume(BenchmarkRun saved) {
        return host.equals(saved.host)
                && options.equals(saved.options.withForks(options.forks()))
                && guestFlags.equals(saved.guestFlags)
                && arguments.equals(saved.arguments)
                && saved.targetResults.stream()
                        .allMatch(result ->
                                findResult(result.program(), result.engine()).isPresent());
    }

    /** This planned run, with the forks that {@code saved} already has. What failed there is tried again. */
    public BenchmarkRun withSavedResults(BenchmarkRun saved) {
        List<TargetResult> merged = targetResults.stream()
                .map(result -> saved.findResult(result.program(), result.engine())
                        .map(TargetResult::withoutFailure)
                        .orElse(result))
                .toList();
        return new BenchmarkRun(saved.started, host, options, guestFlags, arguments, merged);
    }
}
