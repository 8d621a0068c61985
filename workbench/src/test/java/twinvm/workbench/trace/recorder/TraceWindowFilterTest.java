package twinvm.workbench.trace.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.trace.TraceWindow;

class TraceWindowFilterTest {
    private static final TraceWindow WINDOW = new TraceWindow(MethodFilter.ALL, 5, 6, false, false);

    @Test
    void referenceWindowStartsAtTheFirstBranchAfterTheSkippedSteps() {
        TraceWindowFilter filter = new TraceWindowFilter(WINDOW, null);

        assertThat(runLoop(filter, "iload", "iload", "iadd", "ifne"))
                .containsExactly("1:ifne", "2:iload", "2:iload", "2:iadd", "2:ifne", "3:iload");
        assertThat(filter.getSkippedSteps()).isEqualTo(7);
        assertThat(filter.getPhase()).isEqualTo(TraceWindowFilter.Phase.CLOSED);
    }

    @Test
    void alignedWindowCoversTheSameIterationsWithFewerSteps() {
        TraceWindowFilter reference = new TraceWindowFilter(WINDOW, null);
        runLoop(reference, "iload", "iload", "iadd", "ifne");

        assertThat(runLoop(new TraceWindowFilter(WINDOW, reference), "iadd", "ifne"))
                .containsExactly("1:ifne", "2:iadd", "2:ifne", "3:iadd");
    }

    /** Executes 10 iterations, and returns the accepted steps as the iteration and the mnemonic. */
    private static List<String> runLoop(TraceWindowFilter filter, String... mnemonics) {
        List<String> accepted = new ArrayList<>();
        for (int iteration = 0; iteration < 10; iteration++) {
            for (String mnemonic : mnemonics) {
                InstructionView instruction = new InstructionView(
                        JvmOpcodes.INSTANCE.findOpcode(mnemonic),
                        "",
                        mnemonic,
                        "",
                        -1,
                        mnemonic,
                        "",
                        new int[] {0},
                        new int[0]);
                if (filter.acceptInstruction(instruction, AlignmentRole.of(instruction), accepted.size())) {
                    accepted.add(iteration + ":" + mnemonic);
                }
            }
        }
        return accepted;
    }
}
