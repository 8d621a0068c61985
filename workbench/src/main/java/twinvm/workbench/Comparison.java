package twinvm.workbench;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one program in several configurations, and whether they agree.
 *
 * @param program the main class
 * @param runs one for each configuration; the first is the baseline
 * @param output what the baseline printed
 * @param errorOutput what it printed on standard error
 * @param disagreement the first difference from the baseline, or null if there is none
 * @param hostCheck the comparison with the host's {@code java}, or null if it was not requested
 * @param waterfall the counts after each pass, from naive to full; empty if they were not requested
 * @param allocationsWithoutEscapeAnalysis what {@code full} allocates with that analysis off; null unless it was on
 * @param notes caveats about the metrics, as sentences
 */
public record Comparison(
        String program,
        List<Run> runs,
        Output output,
        Output errorOutput,
        @Nullable Disagreement disagreement,
        @Nullable HostCheck hostCheck,
        List<PassStep> waterfall,
        @Nullable Long allocationsWithoutEscapeAnalysis,
        List<String> notes) {

    /** Whether no run was stopped, and all had the same output and exit status. */
    public boolean agree() {
        return disagreement == null && stopped().isEmpty() && (hostCheck == null || hostCheck.disagreement == null);
    }

    /** The heading of the column of {@code run}. It names the dispatch technique if the runs differ in that. */
    public String label(Run run) {
        return run.configuration().label(runs.stream().map(Run::configuration).toList());
    }

    /** The first run that a limit or an interrupt stopped. */
    public Optional<Run> stopped() {
        return runs.stream().filter(Run::isCutShort).findFirst();
    }

    /**
     * A guest's output, of which only a prefix is retained.
     *
     * @param head its start, up to a megabyte
     * @param bytes its whole size
     * @param lines its whole number of lines
     */
    public record Output(String head, long bytes, long lines) {}

    /**
     * The first difference between two runs.
     *
     * @param subject {@code standard output}, {@code standard error}, {@code exit status} or {@code use of files}
     * @param line counted from 1; 0 if the subject has no lines
     * @param first the baseline's side
     * @param second the other side
     * @param likelyCause why the program may legitimately behave differently in the two runs, or null if no reason is known
     */
    public record Disagreement(
            String subject,
            long line,
            Side first,
            Side second,
            @Nullable String likelyCause) {}

    /**
     * One side of a disagreement.
     *
     * @param label the configuration's label
     * @param text what it had there, or null if its output had ended
     */
    public record Side(String label, @Nullable String text) {}

    /**
     * The host's {@code java} compared with each run. If {@code skipped} and {@code disagreement} are null, all agree.
     *
     * @param skipped why the check was not made
     * @param disagreement where the first run that differs from {@code java} does so
     * @param matchingLabels the labels of the runs that give the output and exit status of {@code java}
     */
    public record HostCheck(
            @Nullable String skipped, @Nullable Disagreement disagreement, List<String> matchingLabels) {}

    /**
     * The counts of translated code with the passes up to {@code pass} enabled.
     *
     * @param pass the last enabled pass, or {@code naive}
     * @param app counts of application code
     * @param library counts of the rest
     */
    public record PassStep(String pass, Counts app, Counts library) {}
}
