package twinvm.workbench.compare;

import java.util.List;
import twinvm.workbench.Counts;
import twinvm.workbench.Dispatch;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;

/**
 * Derives the result of a run under {@code switch} from that of a faster technique. Only the number of dispatches
 * depends on the technique, and {@code switch} makes one for each instruction.
 */
final class SwitchCounts {
    private SwitchCounts() {}

    static Run deriveFrom(Run run) {
        return new Run(
                run.configuration().with(Dispatch.SWITCH),
                run.exitStatus(),
                deriveFrom(run.app()),
                deriveFrom(run.library()),
                deriveFrom(run.methods()),
                deriveFrom(run.libraryMethods()),
                run.heap(),
                run.stop(),
                null);
    }

    private static List<MethodCounts> deriveFrom(List<MethodCounts> methods) {
        return methods.stream()
                .map(method -> new MethodCounts(
                        method.name(), method.calls(), deriveFrom(method.counts()), method.executions()))
                .toList();
    }

    private static Counts deriveFrom(Counts counts) {
        return new Counts(
                counts.instructions(),
                counts.instructions(),
                counts.staticInstructions(),
                counts.codeBytes(),
                counts.bytesFetched(),
                counts.frameReads(),
                counts.frameWrites(),
                counts.categories());
    }
}
