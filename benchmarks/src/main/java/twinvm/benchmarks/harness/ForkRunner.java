package twinvm.benchmarks.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import twinvm.benchmarks.harness.VmBenchmark.Overheads;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.CallCounts;
import twinvm.benchmarks.results.ForkSamples;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.benchmarks.results.MeasurementOptions;
import twinvm.benchmarks.results.PeerEngine;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.host.HostFlags;
import twinvm.workbench.host.HostLaunch;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.text.EnumNames;

/** Runs one JMH fork for one target on one engine. */
final class ForkRunner {
    /** A single call of a user's program may take any time, and JMH would interrupt it after ten minutes. */
    private static final TimeValue JMH_TIMEOUT = TimeValue.days(1);

    private static final int WARMUP_ITERATIONS = 2;
    private static final int MAX_LOG_LINES = 3;

    private final BenchmarkTask task;
    private final BenchmarkPlan plan;
    private final BenchmarkRun results;
    private final TargetResult previous;
    private final BenchmarkEngine engine;

    ForkRunner(BenchmarkTask task, BenchmarkPlan plan, BenchmarkRun results, TargetResult previous) {
        this.task = task;
        this.plan = plan;
        this.results = results;
        this.previous = previous;
        this.engine = previous.engine();
    }

    /** Returns the previous result with this fork's samples added, or with its failure. */
    TargetResult run() throws IOException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (SerializedFile taskFile = new SerializedFile(task);
                TemporaryDirectory directory = new TemporaryDirectory()) {
            RunResult result = new Runner(
                            createOptions(BenchmarkTask.toParameter(taskFile))
                                    .jvmArgsAppend(getPeerOptions(directory))
                                    .build(),
                            OutputFormatFactory.createFormatInstance(new PrintStream(log), VerboseMode.NORMAL))
                    .runSingle();
            return addSamples(result.getAggregatedResult(), result.getSecondaryResults());
        } catch (RunnerException e) {
            if (!(e.getCause() instanceof BenchmarkException failure)) {
                throw new InputException(
                        "JMH cannot run: " + String.valueOf(e.getMessage()).replace("ERROR: ", ""));
            }
            return previous.withFailure(summarizeFailure(failure.getSuppressed()[0], log.toString()));
        } catch (RuntimeException e) {
            // The counted run, or a JDK that does not start.
            return previous.withFailure(summarizeFailure(e, ""));
        }
    }

    private ChainedOptionsBuilder createOptions(String program) {
        MeasurementOptions measurement = results.options();
        long warmup = measurement.getWarmupMillis(engine);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include((engine.isPeer() ? HostBenchmark.class : VmBenchmark.class).getName())
                .param("program", program)
                .param("settle", Long.toString(measurement.getSteadyStateTimeoutMillis(engine)))
                .jvm(plan.getJdk(engine).getLauncher())
                .jvmArgs(getJvmOptions().toArray(String[]::new))
                .forks(1)
                .warmupIterations(WARMUP_ITERATIONS)
                .warmupTime(TimeValue.milliseconds(warmup / WARMUP_ITERATIONS))
                .measurementIterations(measurement.iterations())
                .measurementTime(TimeValue.milliseconds(measurement.iterationMillis()))
                .timeUnit(TimeUnit.NANOSECONDS)
                .timeout(JMH_TIMEOUT)
                .syncIterations(false)
                .shouldFailOnError(true);
        if (engine instanceof GuestEngine(Configuration configuration)) {
            options.param("vm", BenchmarkTask.formatVmParameter(configuration))
                    .param("dispatch", EnumNames.toCamelCase(configuration.dispatch()));
            if (needsCounts()) {
                options.addProfiler(CountingProfiler.class);
            }
        } else {
            options.jvmArgsPrepend(); // Removes the benchmark's own -Xint.
        }
        return options;
    }

    private boolean needsCounts() {
        return plan.counting() && previous.counts() == null;
    }

    private List<String> getJvmOptions() {
        return switch (engine) {
            case GuestEngine _ -> results.host().flags();
            case PeerEngine peer ->
                Stream.concat(
                                Stream.of(peer.mode().getLauncherOption()),
                                HostFlags.selectBehaviourFlags(plan.settings().flags()).stream())
                        .toList();
        };
    }

    /** A peer needs the program's launcher options, and the program's module in its boot layer. */
    private String[] getPeerOptions(TemporaryDirectory directory) throws IOException {
        if (!engine.isPeer()) {
            return new String[0];
        }
        OpenProgram program = task.target().program();
        return HostLaunch.prepare(program, directory.resolve("classes.jar"))
                .toHarnessOptions(program.mainClass())
                .toArray(String[]::new);
    }

    @SuppressWarnings("rawtypes") // JMH's API has raw results.
    private TargetResult addSamples(BenchmarkResult fork, Map<String, Result> secondary) {
        List<Double> nanos = fork.getIterationResults().stream()
                .map(iteration -> iteration.getPrimaryResult().getScore())
                .toList();
        if (engine.isPeer()) {
            return previous.withFork(new ForkSamples(nanos, 0, 0), null);
        }
        ToDoubleFunction<String> score =
                label -> Objects.requireNonNull(secondary.get(label)).getScore();
        long calls = fork.getIterationResults().stream()
                .mapToLong(iteration -> iteration.getMetadata().getAllOps())
                .sum();
        ForkSamples samples = new ForkSamples(
                nanos,
                score.applyAsDouble(Overheads.COLLECTION) * Overheads.NANOS_PER_MILLI / calls,
                score.applyAsDouble(Overheads.TRANSLATION) * Overheads.NANOS_PER_MILLI);
        CallCounts counts = !needsCounts()
                ? null
                : new CallCounts((long) score.applyAsDouble(CountingProfiler.INSTRUCTIONS), (long)
                        score.applyAsDouble(CountingProfiler.DISPATCHES));
        return previous.withFork(samples, counts);
    }

    /** A one-line summary: the program's exception, or the standard error of a fork that crashed. */
    static String summarizeFailure(Throwable failure, String log) {
        Throwable cause = failure instanceof InvocationTargetException call ? call.getTargetException() : failure;
        String text = cause.getClass().getName().startsWith("twinvm.") || log.contains("<forked VM failed")
                ? String.valueOf(cause.getMessage())
                : cause.toString();
        int errors = log.indexOf("<stderr last=");
        Stream<String> errorLines = errors < 0
                ? Stream.empty()
                : log.substring(errors).lines().skip(1).takeWhile(line -> !line.equals("</stderr>"));
        return Stream.concat(text.lines(), errorLines)
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("WARNING: "))
                .limit(MAX_LOG_LINES)
                .collect(Collectors.joining("; "));
    }
}
