package twinvm.regvm.flow;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The control flow of a method, and the registers that each instruction accesses. An index is that of an instruction. */
public interface RegisterCode {
    int NO_REGISTER = -1;

    /** The number of instructions. */
    int size();

    /** The number of registers, including any that instructions do not name. */
    int getTotalRegisterCount();

    /** In the order in which they are tried, by instruction index. */
    List<CatchEntry> getCatches();

    /** The register that receives a caught exception, or {@link #NO_REGISTER}. */
    default int getExceptionRegister() {
        return NO_REGISTER;
    }

    /** The targets of a jump or switch; empty for other instructions. */
    int[] getTargets(int index);

    boolean canContinue(int index);

    boolean canThrow(int index);

    /** Whether the instruction copies its source to its destination. */
    boolean isMove(int index);

    /** The register written, or {@link #NO_REGISTER}. */
    int getDestination(int index);

    /** Whether the destination is a pair. */
    boolean writesPair(int index);

    int[] getSources(int index);

    default boolean hasBranchToEntry() {
        return IntStream.range(0, size())
                .flatMap(index -> Arrays.stream(getTargets(index)))
                .anyMatch(target -> target == 0);
    }
}
