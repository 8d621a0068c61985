package twinvm.translator.backend.register256;

import java.util.List;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Operator;

/** A peephole optimization: fuses an {@code imul} with the next instruction, if that is an {@code iadd} and its only user. */
final class MultiplyAddFusion {
    private MultiplyAddFusion() {}

    static void run(List<MachineBlock> blocks) {
        for (MachineBlock block : blocks) {
            List<MachineInstruction> code = block.instructions;
            for (int index = 0; index + 1 < code.size(); index++) {
                if (canFuse(code.get(index), code.get(index + 1))) {
                    MachineInstruction multiply = code.remove(index);
                    code.set(index, fuseInstructions(multiply, code.get(index)));
                }
            }
        }
    }

    /** An addition has three registers, unless this class has added the factors. */
    static boolean isFused(MachineInstruction instruction) {
        return isOperation(instruction, Operator.ADD) && instruction.registers().length == 4;
    }

    private static boolean canFuse(MachineInstruction multiply, MachineInstruction add) {
        return isOperation(multiply, Operator.MUL)
                && isOperation(add, Operator.ADD)
                && multiply.source().getUsers().equals(List.of(add.source()));
    }

    private static boolean isOperation(MachineInstruction instruction, Operator operator) {
        return instruction.role() == MachineInstruction.Role.OPERATION
                && instruction.source().isBinary(operator, Kind.INT);
    }

    private static MachineInstruction fuseInstructions(MachineInstruction multiply, MachineInstruction add) {
        int[] factors = multiply.registers();
        int addend = add.registers()[add.source().getOperand(0) == multiply.source() ? 2 : 1];
        return new MachineInstruction(
                MachineInstruction.Role.OPERATION,
                Kind.INT,
                add.source(),
                add.registers()[0],
                factors[1],
                factors[2],
                addend);
    }
}
