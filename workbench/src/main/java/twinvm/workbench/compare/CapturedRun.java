package twinvm.workbench.compare;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.workbench.Run;

/**
 * One counted run of a comparison, with its output.
 *
 * @param nondeterminismSources what the program did that can make runs differ
 * @param divergence how its use of files diverged from the first run's, or null if it did not
 */
record CapturedRun(
        RunConfiguration column,
        Run run,
        OutputCapture out,
        OutputCapture err,
        Set<NondeterminismSource> nondeterminismSources,
        @Nullable String divergence) {

    String getLabel() {
        return column.label();
    }
}
