package twinvm.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import twinvm.benchmarks.harness.HarnessProcess;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.report.BenchReport;
import twinvm.benchmarks.report.ResultsJson;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.workbench.InputException;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.text.ReportFormat;

/** Executes a {@link BenchmarkPlan}, or passes the same benchmarks to JMH's command line. */
public final class Bench {
    private Bench() {}

    /**
     * Runs the forks that {@code initialResults} lacks. After an interrupt it returns the results so far, with the
     * thread's interrupt status set.
     *
     * @param initialResults {@link BenchmarkPlan#createEmptyResults}, perhaps {@linkplain BenchmarkRun#withSavedResults resuming} an earlier run
     * @param file where the results are saved after every fork
     * @param progress receives a message at the start of each fork
     */
    public static BenchmarkRun measure(
            BenchmarkPlan plan, BenchmarkRun initialResults, Path file, Consumer<String> progress) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(file + " is not a regular file, so results cannot be saved in it");
        }
        new OutputFile(file, plan.listInputFiles())
                .write(new BenchReport(initialResults, null).render(ReportFormat.JSON));
        HarnessProcess.measure(plan, file, progress);
        // A FileChannel cannot be read while the thread's interrupt status is set.
        boolean interrupted = Thread.interrupted();
        BenchmarkRun results = ResultsJson.read(file);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return results;
    }

    /** Runs JMH with its own options and output, and returns its exit status. */
    public static int runJmh(List<String> options) {
        return HarnessProcess.runJmh(options);
    }
}
