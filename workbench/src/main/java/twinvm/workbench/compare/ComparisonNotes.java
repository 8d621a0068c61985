package twinvm.workbench.compare;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.hostio.NondeterminismSource;

/** The caveats that apply to a comparison's metrics. */
final class ComparisonNotes {
    private ComparisonNotes() {}

    static List<String> of(CapturedRun baseline, List<String> passSwitches) {
        List<String> notes = new ArrayList<>();
        if (baseline.column().program().isDalvik()) {
            notes.add("Dalvik code runs on the register VM only. The levels differ in the code that twinvm translates,"
                    + " such as the library's.");
        }
        if (!passSwitches.isEmpty()) {
            notes.add("The translator's passes were changed: " + String.join(", ", passSwitches) + ".");
        }
        for (NondeterminismSource source : baseline.nondeterminismSources()) {
            if (source.dependsOnVm()) {
                notes.add("The program " + source.getDescription() + ", so the runs may not have done the same work.");
            }
        }
        if (baseline.nondeterminismSources().contains(NondeterminismSource.CLOCK)) {
            notes.add("The program reads the clock. Every run got the first run's readings, so times that it prints"
                    + " are those of " + baseline.getLabel() + " with counters on.");
        }
        if (baseline.nondeterminismSources().contains(NondeterminismSource.FILE_CHANGES)) {
            notes.add("The program changes files. Only the first run did so; the others were compared with it.");
        }
        return notes;
    }
}
