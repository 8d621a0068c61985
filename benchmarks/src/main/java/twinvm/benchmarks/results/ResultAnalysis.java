package twinvm.benchmarks.results;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import twinvm.workbench.timing.Estimate;

/**
 * The ratios that reports and charts show. Each is a {@link Series}: an estimate for every program, and their geometric
 * mean. An estimate is absent if one of its operands was not measured.
 */
public record ResultAnalysis(BenchmarkRun results) {

    /** One ratio across programs, in the order of the report. */
    public record Series(Map<String, Estimate> byProgram) {

        public Optional<Estimate> findEstimate(String program) {
            return Optional.ofNullable(byProgram.get(program));
        }

        /** The geometric mean of the programs that have an estimate. */
        public Optional<Estimate> computeMean() {
            return byProgram.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Estimate.ofGeometricMean(List.copyOf(byProgram.values())));
        }
    }

    /** Nanoseconds for a call. */
    public Series getTimes(BenchmarkEngine engine) {
        return createSeries(program -> findTime(program, engine));
    }

    /** An engine's speed as a multiple of {@code java -Xint}: on each program, that of the JDK which runs it fastest. */
    public Series computeSpeedOverXint(BenchmarkEngine engine) {
        return createSeries(program -> findFastestInterpreter(program)
                .flatMap(reference -> reference.equals(engine)
                        ? Optional.of(Estimate.ofExact(1))
                        : divideEstimates(findTime(program, reference), findTime(program, engine))));
    }

    /** The speed of {@code engine} as a multiple of its baseline engine's; empty if it has none. */
    public Series computeSpeedup(BenchmarkEngine engine) {
        return createSeries(program -> divideEstimates(
                engine.findBaselineEngine().flatMap(baseline -> findTime(program, baseline)),
                findTime(program, engine)));
    }

    /** The executed instructions of {@code engine} as a fraction of its baseline engine's. */
    public Series computeInstructionRatio(BenchmarkEngine engine) {
        return computeCountRatio(engine, CallCounts::instructions);
    }

    /** The dispatches of {@code engine} as a fraction of its baseline engine's. */
    public Series computeDispatchRatio(BenchmarkEngine engine) {
        return computeCountRatio(engine, CallCounts::dispatches);
    }

    /** An engine's speed as a multiple of its speed in an earlier run. */
    public Series computeSpeedupOverBaseline(BenchmarkRun baseline, BenchmarkEngine engine) {
        ResultAnalysis earlier = new ResultAnalysis(baseline);
        return createSeries(program -> divideEstimates(earlier.findTime(program, engine), findTime(program, engine)));
    }

    private Series computeCountRatio(BenchmarkEngine engine, ToDoubleFunction<CallCounts> metric) {
        return createSeries(program -> divideEstimates(
                findCount(program, engine, metric),
                engine.findBaselineEngine().flatMap(baseline -> findCount(program, baseline, metric))));
    }

    private Optional<Estimate> findCount(String program, BenchmarkEngine engine, ToDoubleFunction<CallCounts> metric) {
        return results.findResult(program, engine)
                .map(TargetResult::counts)
                .map(metric::applyAsDouble)
                .filter(count -> count > 0)
                .map(Estimate::ofExact);
    }

    private Optional<BenchmarkEngine> findFastestInterpreter(String program) {
        return results.listEngines().stream()
                .filter(engine -> engine instanceof PeerEngine peer && peer.mode() == PeerEngine.Mode.XINT)
                .filter(engine -> findTime(program, engine).isPresent())
                .min(Comparator.comparingDouble(
                        engine -> findTime(program, engine).orElseThrow().value()));
    }

    private Optional<Estimate> findTime(String program, BenchmarkEngine engine) {
        return results.findResult(program, engine).flatMap(TargetResult::estimateNanos);
    }

    private static Optional<Estimate> divideEstimates(Optional<Estimate> numerator, Optional<Estimate> denominator) {
        return numerator.flatMap(dividend -> denominator.map(dividend::divideBy));
    }

    private Series createSeries(Function<String, Optional<Estimate>> metric) {
        Map<String, Estimate> byProgram = new LinkedHashMap<>();
        for (String program : results.listPrograms()) {
            metric.apply(program).ifPresent(estimate -> byProgram.put(program, estimate));
        }
        return new Series(Collections.unmodifiableMap(byProgram));
    }
}
