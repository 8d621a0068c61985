package twinvm.workbench.compare;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Observer;

/**
 * What a comparison does besides its counted runs, and where it reads and reports.
 *
 * @param in the guest's standard input, which only the first column reads
 * @param log receives the VMs' own logs, such as {@code -Xlog:gc}
 * @param progress receives the name of each activity as it starts
 * @param observer receives the instructions of each column's counted run
 * @param countsWithJit whether a column under {@code switch} is counted under {@code inline}, which is faster
 */
public record ComparisonOptions(
        Set<Phase> phases,
        InputStream in,
        OutputStream log,
        Consumer<String> progress,
        @Nullable Observer observer,
        boolean countsWithJit) {
    /** The optional phases, in the order in which they run. */
    public enum Phase {
        /** Compares each column with a run on the host's {@code java}. */
        HOST_CHECK,
        /** Counts again after each of the translator's passes, on the machine of the last column. */
        WATERFALL,
        /** Simulates the branch predictors in a further, single-stepped run of each column. */
        PREDICTION,
        /** Times each column in a child JVM. */
        TIMING
    }

    /** Options with no log, progress or observer. */
    public static ComparisonOptions of(InputStream in, Phase... phases) {
        return new ComparisonOptions(Set.of(phases), in, OutputStream.nullOutputStream(), _ -> {}, null, false);
    }

    boolean includes(Phase phase) {
        return phases.contains(phase);
    }
}
