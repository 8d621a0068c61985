package twinvm.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.MeasurementOptions;
import twinvm.benchmarks.results.PeerEngine;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.Paragraph;
import twinvm.workbench.timing.Estimate;

/** The notes that follow a report's tables. */
final class ReportNotes {
    /** Below this, entering the VM or calling by reflection is a noticeable part of a call. */
    private static final double MIN_USEFUL_NANOS = 100_000;

    private static final int MAX_LISTED_NAMES = 6;

    private final BenchmarkRun results;
    private final @Nullable BenchmarkRun baseline;
    private final List<Paragraph> notes = new ArrayList<>();

    ReportNotes(BenchReport report) {
        this.results = report.results();
        this.baseline = report.baseline();
    }

    List<Paragraph> listNotes() {
        addNote("Host: " + results.host().describe());
        if (!results.guestFlags().isEmpty()) {
            addNote("Guest flags: " + String.join(" ", results.guestFlags()));
        }
        if (!results.arguments().isEmpty()) {
            addNote("Arguments: " + String.join(" ", results.arguments()));
        }
        describeMethod();
        describeBaseline();
        warnOfResults("Still speeding up when measured; raise --warmup: ", TargetResult::wasWarmingUp);
        warnOfResults("Too short to time well; do more work in each call: ", ReportNotes::isTooShort);
        if (results.countRemainingForks() > 0) {
            addWarning("Unfinished: " + NumberFormats.formatQuantity(results.countRemainingForks(), "fork")
                    + " to go. Continue with --resume.");
        }
        results.targetResults().stream()
                .filter(result -> result.skipped() != null)
                .forEach(result -> addWarning("Skipped " + formatName(result) + ": " + result.skipped()));
        for (TargetResult result : results.listFailures()) {
            addWarning("FAILED " + formatName(result) + ": " + result.failure());
        }
        if (results.listFailures().stream()
                .anyMatch(result -> String.valueOf(result.failure()).contains(" exited "))) {
            addNote("What is timed must return. If main calls System.exit, choose a static method with --method.");
        }
        return notes;
    }

    private void describeMethod() {
        MeasurementOptions options = results.options();
        addNote(String.format(
                Locale.ROOT,
                "Method: JMH, started %s; %s of %d x %d ms after a %d ms warm-up and up to %d ms for the JIT to settle.",
                results.started(),
                NumberFormats.formatQuantity(options.forks(), "fork"),
                options.iterations(),
                options.iterationMillis(),
                options.warmupMillis(),
                options.getSteadyStateTimeoutMillis()));
        addNote("Brackets hold " + Math.round(100 * Estimate.CONFIDENCE) + "% confidence intervals.");
        if (results.targetResults().stream().anyMatch(result -> result.forks().size() == 1)) {
            addWarning("With one fork they assume that forks differ by " + Math.round(100 * Estimate.ASSUMED_FORK_ERROR)
                    + "%. Use 3 or more forks for figures to quote.");
        }
    }

    private void describeBaseline() {
        if (baseline == null) {
            return;
        }
        addNote("Baseline: the run started " + baseline.started() + ".");
        if (!baseline.host().equals(results.host())) {
            addWarning(
                    "The baseline comes from another host: " + baseline.host().describe());
        }
        if (results.targetResults().stream().noneMatch(result -> containsResult(baseline, result))) {
            addWarning("The baseline has none of these programs on any of these engines.");
        }
    }

    private static boolean containsResult(BenchmarkRun other, TargetResult result) {
        return other.findResult(result.program(), result.engine()).isPresent();
    }

    private static boolean isTooShort(TargetResult result) {
        return !(result.engine() instanceof PeerEngine peer && peer.usesHostJit())
                && result.estimateNanos()
                        .filter(time -> time.value() < MIN_USEFUL_NANOS)
                        .isPresent();
    }

    private void warnOfResults(String warning, Predicate<TargetResult> isAffected) {
        List<String> names = results.targetResults().stream()
                .filter(isAffected)
                .map(ReportNotes::formatName)
                .toList();
        if (names.size() > MAX_LISTED_NAMES) {
            addWarning(warning + String.join(", ", names.subList(0, MAX_LISTED_NAMES)) + " and "
                    + (names.size() - MAX_LISTED_NAMES) + " more.");
        } else if (!names.isEmpty()) {
            addWarning(warning + String.join(", ", names) + ".");
        }
    }

    private void addNote(String text) {
        notes.add(new Paragraph(text, List.of(), false));
    }

    private void addWarning(String text) {
        notes.add(new Paragraph(text, List.of(), true));
    }

    private static String formatName(TargetResult result) {
        return result.program() + " (" + result.engine().getLabel() + ")";
    }
}
