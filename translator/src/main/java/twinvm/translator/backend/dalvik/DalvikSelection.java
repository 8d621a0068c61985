package twinvm.translator.backend.dalvik;

import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.Webs;

/** Selects Dalvik's calls: a list or a range of registers, and then a {@code move-result}. */
final class DalvikSelection extends InstructionSelection {
    private DalvikSelection(SsaMethod method, Webs webs, RegisterFrame registers) {
        super(method, webs, registers, RegisterLimits.INSTANCE);
    }

    static InstructionSelection of(SsaMethod method, Webs webs, RegisterFrame registers) {
        return run(() -> new DalvikSelection(method, webs, registers));
    }

    @Override
    protected void selectCall(SsaInstruction call) {
        emit(call, Kind.VOID, loadArguments(call));
        emitResultMove(call);
    }

    /** A call lists both halves of a pair. */
    private int[] loadArguments(SsaInstruction call) {
        int count = call.getOperandCount();
        int[] starts = new int[count];
        boolean consecutive = true;
        for (int i = 0; i < count; i++) {
            starts[i] = getRegister(call.getOperand(i));
            consecutive &= i == 0 || starts[i] == starts[i - 1] + call.getOperand(i - 1).kind.width;
        }
        if (DalvikTargetInfo.isRangeCall(call)) {
            for (int i = 0, next = registers.getRangeStart(call); i < count; next += call.getOperand(i++).kind.width) {
                starts[i] = next;
                load(next, call.getOperand(i), call);
            }
        } else {
            loadOperands(call, consecutive ? RegisterLimits.SIXTEEN_BIT : RegisterLimits.FOUR_BIT, starts, 0);
        }
        int[] words = new int[call.getOperandWidth()];
        for (int i = 0, word = 0; i < count; i++) {
            for (int half = 0; half < call.getOperand(i).kind.width; half++) {
                words[word++] = starts[i] + half;
            }
        }
        return words;
    }
}
