package twinvm.translator.backend.register256;

import com.google.common.primitives.Ints;
import java.util.Locale;
import twinvm.translator.backend.mir.AssemblyInstruction;
import twinvm.translator.backend.mir.JvmMnemonics;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;

/** Chooses the opcode of a machine instruction, and puts its registers in the order of that opcode's fields. */
public final class Register256Forms {
    private Register256Forms() {}

    /** The size in bytes without a prefix: the opcode, the registers, and any literal or constant pool index. */
    public static int estimateSize(MachineInstruction instruction) {
        SsaInstruction source = instruction.source();
        boolean hasOtherOperand = instruction.role() == MachineInstruction.Role.CONSTANT
                || (instruction.role() == MachineInstruction.Role.OPERATION
                        && (source.symbol != null || source.op == Op.LITERAL));
        return 1 + instruction.registers().length + (hasOtherOperand ? 1 : 0);
    }

    static AssemblyInstruction selectForm(Register256Target target, LinearCode code, int index, RegisterFrame frame) {
        MachineInstruction instruction = code.get(index);
        SsaInstruction source = instruction.source();
        int[] registers = frame.getFinalNumbers(instruction.registers());
        if (instruction.role() == MachineInstruction.Role.OPERATION) {
            if (source.op == Op.ARRAY_STORE || source.op == Op.FIELD_STORE) {
                Ints.rotate(registers, -1); // SSA names the value first, and the operation takes it last
            } else if (target.hasTwoAddressForms() && canOverwriteOperand(source, registers)) {
                int other = registers[registers[0] == registers[1] ? 2 : 1];
                return AssemblyInstruction.of(
                        code, index, JvmMnemonics.getMnemonic(source) + "/2addr", new int[] {registers[0], other});
            }
        }
        return AssemblyInstruction.of(code, index, selectMnemonic(code, index), registers);
    }

    private static boolean canOverwriteOperand(SsaInstruction source, int[] registers) {
        return source.op == Op.BINARY
                && registers.length == 3
                && !source.operator.isComparison()
                && (registers[0] == registers[1] || (registers[0] == registers[2] && source.isCommutative()));
    }

    private static String selectMnemonic(LinearCode code, int index) {
        MachineInstruction instruction = code.get(index);
        SsaInstruction source = instruction.source();
        String width = JvmMnemonics.getWidthSuffix(instruction.resultKind());
        return switch (instruction.role()) {
            case MOVE -> "move" + width;
            case RESULT -> source.op == Op.CATCH ? "move-exception" : "move-result" + width;
            case CONSTANT -> selectConstant(source.literal, source.kind.width == 2);
            case GOTO -> "goto";
            case OPERATION ->
                source.op == Op.IF ? selectBranch(source, code.getCondition(index)) : selectOperation(instruction);
            case BINDING -> throw new IllegalArgumentException("a binding is not encoded");
        };
    }

    public static String selectConstant(long bits, boolean isWide) {
        if (isWide) {
            return bits == (byte) bits ? "const-wide" : bits == (int) bits ? "const-wide/32" : "const-wide/64";
        }
        return bits == (byte) bits ? "const" : bits == (short) bits ? "const/16" : "const/32";
    }

    public static String selectBranch(SsaInstruction test, BranchCondition condition) {
        String form = test.getOperandCount() == 2 ? "" : test.literal == 0 ? "z" : "/lit";
        return "if-" + condition.name().toLowerCase(Locale.ROOT) + form;
    }

    private static String selectOperation(MachineInstruction instruction) {
        SsaInstruction source = instruction.source();
        if (MultiplyAddFusion.isFused(instruction)) {
            return "imuladd";
        } else if (source.takesArguments() && instruction.resultKind() == Kind.VOID) {
            return JvmMnemonics.getMnemonic(source) + "/void";
        }
        return JvmMnemonics.getMnemonic(source) + (source.op == Op.LITERAL ? "/lit" : "");
    }
}
