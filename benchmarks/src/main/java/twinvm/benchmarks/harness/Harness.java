package twinvm.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.report.BenchReport;
import twinvm.benchmarks.report.ResultsJson;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.TargetResult;
import twinvm.runtime.hostio.FileChangeException;
import twinvm.workbench.InputException;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TextWidth;
import twinvm.workbench.timing.ReferenceRun;
import twinvm.workbench.timing.TimedMethod;

/**
 * The process that completes a results file. It schedules forks round-robin, so that temporary load on the host widens
 * every interval instead of biasing a few results, and an interrupted run has a sample of each.
 */
public final class Harness {
    /** The exit status after an {@link InputException}, whose message is on standard error. */
    static final int INPUT_ERROR_STATUS = 2;

    private static final String PEER_WOULD_CHANGE_FILES =
            "the program changes files, and java would do so on every call";

    private final BenchmarkPlan plan;
    private final OutputFile file;
    private final RemainingTimeEstimator estimator = new RemainingTimeEstimator();
    private final Map<String, BenchmarkTask> tasksByProgram = new HashMap<>();
    private BenchmarkRun results;
    private int startedForkCount;

    private Harness(BenchmarkPlan plan, Path file) {
        this.plan = plan;
        this.file = new OutputFile(file, List.of());
        this.results = ResultsJson.read(file);
    }

    /** Takes the path of a {@link SerializedFile} that holds a {@link BenchmarkPlan}, and the results file. Prints its progress. */
    public static void main(String[] args) throws IOException {
        try {
            new Harness(SerializedFile.read(args[0], BenchmarkPlan.class), Path.of(args[1])).run();
        } catch (InputException e) {
            System.err.print(e.getMessage());
            System.exit(INPUT_ERROR_STATUS);
        }
    }

    private void run() throws IOException {
        while (results.countRemainingForks() > 0) {
            TargetResult next = results.targetResults().stream()
                    .filter(result -> results.countRemainingForks(result) > 0)
                    .min(Comparator.comparingInt(result -> result.forks().size()))
                    .orElseThrow();
            measureNextFork(next);
        }
    }

    private void measureNextFork(TargetResult result) throws IOException {
        int total = startedForkCount + results.countRemainingForks();
        System.out.printf(
                Locale.ROOT,
                "fork %d of %d, about %s left: %s on %s%n",
                ++startedForkCount,
                total,
                RemainingTimeEstimator.formatDuration(estimator.estimateRemainingTime(results)),
                TextWidth.escapeControls(result.program()),
                result.engine().getLabel());
        long start = System.nanoTime();
        runFork(result);
        estimator.recordFork(
                results.options(), result.engine(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        file.write(new BenchReport(results, null).render(ReportFormat.JSON));
    }

    private void runFork(TargetResult result) throws IOException {
        BenchmarkTask task;
        try {
            task = getTask(result.program());
        } catch (RuntimeException failure) {
            // Another attempt could repeat a change to a file.
            for (TargetResult pending : results.targetResults()) {
                if (pending.program().equals(result.program()) && results.countRemainingForks(pending) > 0) {
                    results =
                            results.withResult(pending, pending.withFailure(ForkRunner.summarizeFailure(failure, "")));
                }
            }
            return;
        }
        boolean unsafe = result.engine().isPeer() && changesFiles(task, result.program());
        results = results.withResult(
                result,
                unsafe
                        ? result.withSkipReason(PEER_WOULD_CHANGE_FILES)
                        : new ForkRunner(task, plan, results, result).run());
    }

    /** Makes the program's reference run when its first fork is due. */
    private BenchmarkTask getTask(String program) throws IOException {
        BenchmarkTask task = tasksByProgram.get(program);
        if (task == null) {
            Path recording = Files.createTempFile("twinvm", ".recording");
            recording.toFile().deleteOnExit();
            TimedMethod target = plan.getTarget(program).toTimedMethod(plan.settings());
            task = new BenchmarkTask(target.withoutDiagnostics(), ReferenceRun.record(target, recording));
            tasksByProgram.put(program, task);
        }
        return task;
    }

    /** A change that only a late call makes has failed one of twinvm's VMs, whose forks precede the peers'. */
    private boolean changesFiles(BenchmarkTask task, String program) {
        return Objects.requireNonNull(task.reference()).changesFiles()
                || results.listFailures().stream()
                        .anyMatch(result -> result.program().equals(program)
                                && FileChangeException.MESSAGE.equals(result.failure()));
    }
}
