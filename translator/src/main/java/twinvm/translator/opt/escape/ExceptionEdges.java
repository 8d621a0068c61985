package twinvm.translator.opt.escape;

import java.util.List;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Gives an instruction the exception handlers of another. */
final class ExceptionEdges {
    private ExceptionEdges() {}

    /** {@code model} is an {@link Op#TRY} whose handlers' phi inputs are also valid for {@code instruction}. */
    static void copyHandlers(SsaMethod method, SsaInstruction instruction, SsaInstruction model) {
        SsaBlock before = instruction.getBlock();
        method.splitBefore(instruction);
        before.getTerminator().remove();
        SsaInstruction guard = before.add(method.cloneInstruction(model));
        guard.detail = new InstructionDetail.Handlers(
                instruction, model.getHandlers().types(), model.getHandlers().successors());
        List<SsaBlock> successors = model.getBlock().successors;
        for (SsaBlock handler : successors.subList(1, successors.size())) {
            handler.addPhiInputs(handler.getPhiInputs(handler.predecessors.indexOf(model.getBlock())));
            before.addSuccessor(handler);
        }
    }
}
