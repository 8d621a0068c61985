package twinvm.translator.backend.accumulator;

import com.google.common.primitives.Ints;
import twinvm.translator.backend.mir.AssemblyInstruction;
import twinvm.translator.backend.mir.JvmMnemonics;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.backend.register256.Register256Forms;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;

/** Chooses the opcode of an instruction from the operands that it has in the accumulator. */
final class AccumulatorMnemonics {
    private final LinearCode code;
    private final RegisterFrame frame;
    private final int shortRegisterCount;

    AccumulatorMnemonics(LinearCode code, RegisterFrame frame, int shortRegisterCount) {
        this.code = code;
        this.frame = frame;
        this.shortRegisterCount = shortRegisterCount;
    }

    AssemblyInstruction createInstruction(int index) {
        MachineInstruction instruction = code.get(index);
        SsaInstruction source = instruction.source();
        int[] registers = frame.getFinalNumbers(instruction.registers());
        if (instruction.role() == Role.OPERATION) {
            return createOperation(index, registers);
        }
        String mnemonic = switch (instruction.role()) {
            case MOVE -> selectMove(instruction.resultKind(), registers[0], registers[1]);
            case CONSTANT ->
                Register256Forms.selectConstant(source.literal, source.kind.width == 2)
                        + findForm(instruction).suffix();
            case RESULT -> "move-exception";
            case GOTO -> "goto";
            case OPERATION, BINDING -> throw new IllegalArgumentException("unexpected role " + instruction.role());
        };
        return AssemblyInstruction.of(code, index, mnemonic, registers);
    }

    private String selectMove(Kind kind, int to, int from) {
        int accumulator = frame.getFrameSize();
        String width = JvmMnemonics.getWidthSuffix(kind);
        if (to != accumulator && from != accumulator) {
            return "move" + width;
        }
        int register = to == accumulator ? from : to;
        return (to == accumulator ? "lda" : "sta")
                + width
                + (kind.width == 1 && register < shortRegisterCount ? "_" + register : "");
    }

    private AssemblyInstruction createOperation(int index, int[] registers) {
        MachineInstruction instruction = code.get(index);
        SsaInstruction source = instruction.source();
        Form form = findForm(instruction);
        if (source.op == Op.IF) {
            BranchCondition condition = code.getCondition(index);
            if (form.operand() == 1) {
                Ints.reverse(registers);
                condition = condition.mirror();
            }
            return AssemblyInstruction.of(code, index, Register256Forms.selectBranch(source, condition), registers);
        }
        String mnemonic = JvmMnemonics.getMnemonic(source) + (source.op == Op.LITERAL ? "/lit" : "") + form.suffix();
        int[] fields = registers;
        if (source.op == Op.ARRAY_STORE || source.op == Op.FIELD_STORE) {
            Ints.rotate(fields, -1); // SSA names the value first, and the operation takes it last
        } else if (source.op == Op.BINARY && form.operand() == 1) {
            if (source.isCommutative()) {
                Ints.reverse(fields, 1, fields.length);
            } else {
                mnemonic = "irsub";
            }
        } else if (source.op == Op.LITERAL && !form.writesAccumulator() && registers[0] == registers[1]) {
            mnemonic = "iinc";
            fields = new int[] {registers[0]};
        } else if (Operands.isCall(instruction) && !Operands.hasResult(instruction)) {
            fields = Ints.concat(new int[] {frame.getFrameSize()}, registers);
        }
        return AssemblyInstruction.of(code, index, mnemonic, fields);
    }

    private Form findForm(MachineInstruction instruction) {
        int operand = Operands.findOperand(instruction, frame.limit);
        boolean writes = Operands.isCall(instruction) || Operands.overwrites(instruction, frame.limit, 1);
        for (Form form : Form.listForms(instruction)) {
            if (form.operand() == operand && form.writesAccumulator() == writes) {
                return form;
            }
        }
        throw new IllegalArgumentException(
                instruction.source().op + " has no form with operand " + operand + " in the accumulator");
    }
}
