package twinvm.translator.backend.dalvik;

import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.Webs;

/** The naive assignment: a register for each stack slot, then for each local, with the parameters last. */
final class NaiveAssignment {
    private NaiveAssignment() {}

    static RegisterFrame assign(SsaMethod method, Webs webs) {
        int parameters = method.getParameterWidth();
        int inPlace = parameters;
        int locals = parameters;
        int stack = 0;
        for (SsaInstruction value : webs.values) {
            int end = value.slot + value.kind.width;
            if (value.slot >= method.localSlots) {
                stack = Math.max(stack, end - method.localSlots);
            } else {
                locals = Math.max(locals, end);
            }
            if (value.slot < parameters && end > parameters) {
                inPlace = 0; // a pair would span two areas of the frame, so the parameters are copied on entry
            }
        }
        int size = stack + locals - inPlace + parameters;
        int scratch = size > RegisterLimits.FOUR_BIT ? DalvikTargetInfo.MAX_LISTED_REGISTERS + 1 : 0;
        if (scratch + size >= RegisterLimits.SIXTEEN_BIT) {
            throw new IllegalArgumentException("the method needs more than 65,535 registers");
        }
        RegisterFrame registers = new RegisterFrame(
                scratch + size, scratch + size - parameters, parameters, webs.liveness.getPositionCount());
        for (SsaInstruction value : webs.values) {
            int slot = value.slot;
            int register = slot >= method.localSlots
                    ? scratch + slot - method.localSlots
                    : slot < inPlace ? registers.firstParameter + slot : scratch + stack + slot - inPlace;
            registers.assign(webs.getWeb(value), register);
        }
        for (SsaInstruction call : webs.rangeCalls) {
            registers.setRangeStart(call, webs.getWeb(call.getOperand(0)).register);
        }
        return registers;
    }
}
