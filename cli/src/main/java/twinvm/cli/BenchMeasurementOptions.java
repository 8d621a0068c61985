package twinvm.cli;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import twinvm.benchmarks.results.MeasurementOptions;

/** The options of {@code bench} that say how long to measure. */
final class BenchMeasurementOptions {

    @Option(names = "--quick", description = "One short fork each: a rough estimate, not for publication.")
    boolean quick;

    @Option(names = "--forks", paramLabel = "N", description = "Host JVMs for each program on each VM. Default: 3.")
    @Nullable
    Integer forks;

    @Option(
            names = "--warmup",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "In each fork, after up to 20 times as long for JIT steady state. Default: 1500ms.")
    @Nullable
    Duration warmup;

    @Option(names = "--iterations", paramLabel = "N", description = "Measured periods in each fork. Default: 5.")
    @Nullable
    Integer iterations;

    @Option(
            names = "--iteration-time",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "The length of a period. Default: 500ms.")
    @Nullable
    Duration iterationTime;

    MeasurementOptions toMeasurementOptions() {
        MeasurementOptions preset = quick ? MeasurementOptions.QUICK : MeasurementOptions.THOROUGH;
        return new MeasurementOptions(
                Objects.requireNonNullElse(forks, preset.forks()),
                warmup == null ? preset.warmupMillis() : warmup.toMillis(),
                Objects.requireNonNullElse(iterations, preset.iterations()),
                iterationTime == null ? preset.iterationMillis() : iterationTime.toMillis());
    }
}
