package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import twinvm.workbench.Comparison;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.Timing;
import twinvm.workbench.text.NumberFormats;

/** The one-line summary of a comparison. It reports a speed difference only if that is significant. */
public final class Verdict {
    private Verdict() {}

    /** The line. */
    public static String of(Comparison comparison) {
        if (comparison.disagreement() != null) {
            return "The VMs disagree on " + comparison.disagreement().subject() + ".";
        }
        Optional<Stop> stop = comparison.stopped().map(Run::stop);
        if (stop.isPresent()) {
            return "No verdict: the program was " + StopReport.describeCause(stop.get()) + ".";
        }
        if (!comparison.agree()) {
            return "The VMs agree with each other, but not with java.";
        }
        List<Run> runs = comparison.runs();
        List<String> findings = new ArrayList<>();
        for (Run run : runs.subList(1, runs.size())) {
            findings.add(comparison.label(run) + " " + describeInstructions(runs.getFirst(), run)
                    + describeTime(runs.getFirst(), run));
        }
        if (findings.isEmpty()) {
            return "Only " + runs.getFirst().configuration().label() + " ran, so there is nothing to compare.";
        }
        return "The VMs agree" + describeFailure(runs.getFirst()) + ". Against "
                + comparison.label(runs.getFirst()) + ", " + String.join("; ", findings)
                + (isTooShort(runs.getFirst()) ? "; the program is too short to time." : ".");
    }

    /** The summary must mention a deadlock or a nonzero exit status, since it may be the only line that is read. */
    private static String describeFailure(Run baseline) {
        if (baseline.stop() != null) {
            return " that the program deadlocks";
        }
        return baseline.exitStatus() == 0 ? "" : " that the program exits with status " + baseline.exitStatus();
    }

    private static String describeInstructions(Run baseline, Run run) {
        long base = baseline.app().instructions();
        long count = run.app().instructions();
        if (count == base) {
            return "executes as many application instructions";
        }
        String share = NumberFormats.formatDecimal(100.0 * Math.abs(count - base) / base, 1);
        return "executes " + share + (count < base ? "% fewer" : "% more") + " application instructions";
    }

    private static String describeTime(Run baseline, Run run) {
        Timing base = baseline.timing();
        Timing timing = run.timing();
        if (base == null || timing == null || base.isTooShort()) {
            return "";
        }
        return timing.differsFrom(base) ? " and runs " + describeSpeed(base, timing) : ", with a time within noise";
    }

    private static boolean isTooShort(Run baseline) {
        return baseline.timing() != null && baseline.timing().isTooShort();
    }

    /** Such as {@code 1.48x as fast} or {@code within noise}. */
    static String describeSpeed(Timing base, Timing timing) {
        if (base.isTooShort()) {
            return "too short to time";
        }
        return timing.differsFrom(base)
                ? NumberFormats.formatDecimal((double) base.medianNanos() / timing.medianNanos(), 2) + "x as fast"
                : "within noise";
    }
}
