package twinvm.translator.backend.accumulator;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;
import twinvm.translator.ir.Kind;

/** The registers that a machine instruction reads and writes. */
final class Operands {
    private Operands() {}

    static boolean hasResult(MachineInstruction instruction) {
        return instruction.resultKind() != Kind.VOID;
    }

    static int countOperands(MachineInstruction instruction) {
        return instruction.registers().length - (hasResult(instruction) ? 1 : 0);
    }

    static int getRegister(MachineInstruction instruction, int operand) {
        return instruction.registers()[operand + (hasResult(instruction) ? 1 : 0)];
    }

    static Kind getKind(MachineInstruction instruction, int operand) {
        return instruction.role() == Role.MOVE
                ? instruction.resultKind()
                : instruction.source().getOperand(operand).kind;
    }

    /** The first operand that is in {@code register}, or {@link Form#NO_OPERAND}. */
    static int findOperand(MachineInstruction instruction, int register) {
        for (int operand = 0; operand < countOperands(instruction); operand++) {
            if (getRegister(instruction, operand) == register) {
                return operand;
            }
        }
        return Form.NO_OPERAND;
    }

    /** Whether the result of {@code instruction} overlaps the {@code width} registers from {@code register}. */
    static boolean overwrites(MachineInstruction instruction, int register, int width) {
        return hasResult(instruction)
                && instruction.registers()[0] < register + width
                && register < instruction.registers()[0] + instruction.resultKind().width;
    }

    /** Whether {@code writer} overwrites any operand of {@code reader}. */
    static boolean overwritesOperand(MachineInstruction writer, MachineInstruction reader) {
        for (int operand = 0; operand < countOperands(reader); operand++) {
            if (overwrites(writer, getRegister(reader, operand), getKind(reader, operand).width)) {
                return true;
            }
        }
        return false;
    }

    /** A call overwrites the accumulator even if it has no result. */
    static boolean isCall(MachineInstruction instruction) {
        return instruction.role() == Role.OPERATION && instruction.source().takesArguments();
    }

    /** A copy of the block's instructions, followed by its branch. */
    static List<MachineInstruction> listInstructions(MachineBlock block) {
        List<MachineInstruction> instructions = new ArrayList<>(block.instructions);
        if (block.branch != null) {
            instructions.add(block.branch);
        }
        return instructions;
    }
}
