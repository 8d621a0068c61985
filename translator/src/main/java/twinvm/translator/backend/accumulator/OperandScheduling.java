package twinvm.translator.backend.accumulator;

import java.util.Collections;
import java.util.List;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;

/** Moves a pure computation down to its first reader, so that its result is still in the accumulator there. */
final class OperandScheduling {
    private static final int MAX_DISTANCE = 8;

    private OperandScheduling() {}

    static void scheduleBlock(MachineBlock block) {
        List<MachineInstruction> code = Operands.listInstructions(block);
        for (int index = block.instructions.size() - 1; index >= 0; index--) {
            MachineInstruction instruction = code.get(index);
            boolean isPure = instruction.role() == Role.CONSTANT
                    || (instruction.role() == Role.OPERATION
                            && instruction.source().isPure()
                            && !instruction.canThrow());
            if (isPure && !readsPreviousResult(code, index)) {
                int reader = findReachableReader(code, index);
                if (reader > index && !readsPreviousResult(code, reader)) {
                    Collections.rotate(code.subList(index, reader), -1);
                    Collections.rotate(block.instructions.subList(index, reader), -1);
                }
            }
        }
    }

    private static boolean readsPreviousResult(List<MachineInstruction> code, int index) {
        return index > 0 && Operands.overwritesOperand(code.get(index - 1), code.get(index));
    }

    /** The index of the first reader of the result at {@code index}, or -1 if a dependence or a handler intervenes. */
    private static int findReachableReader(List<MachineInstruction> code, int index) {
        MachineInstruction moved = code.get(index);
        for (int later = index + 1; later < Math.min(code.size(), index + MAX_DISTANCE); later++) {
            MachineInstruction other = code.get(later);
            if (Operands.overwritesOperand(moved, other)) {
                return later;
            } else if (other.handlers() != null
                    || Operands.overwritesOperand(other, moved)
                    || Operands.overwrites(other, moved.registers()[0], moved.resultKind().width)) {
                break;
            }
        }
        return -1;
    }
}
