package twinvm.translator.opt.escape;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import twinvm.translator.Origin;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Replaces a call by a copy of its target. Each copy's origin names the call, so stack traces keep their frames. */
final class Inlining {
    private final SsaMethod method;
    private final SsaInstruction call;
    private final SsaMethod body;
    private final Map<SsaBlock, SsaBlock> blocks = new HashMap<>();
    private final Map<SsaInstruction, SsaInstruction> values = new HashMap<>();
    private final List<SsaInstruction> added = new ArrayList<>();

    private Inlining(SsaMethod method, SsaInstruction call, SsaMethod body) {
        this.method = method;
        this.call = call;
        this.body = body;
    }

    /** {@code body} must have no handlers, and at least one return. */
    static void inline(SsaMethod method, SsaInstruction call, SsaMethod body) {
        new Inlining(method, call, body).run();
    }

    private void run() {
        SsaInstruction guard = call.findGuard();
        SsaBlock before = call.getBlock();
        SsaBlock after = method.splitBefore(requireNonNull(call.getNext()));
        copyInstructions();
        SsaInstruction result = copyEdges(after);
        before.redirectEdge(after, getCopy(body.entry));
        if (call.getCallKind().hasReceiver() && !method.isNeverNull(call.getOperand(0))) {
            insertNullCheck(before);
        }
        for (SsaInstruction instruction : added) {
            if (guard != null && instruction.canThrow()) {
                ExceptionEdges.copyHandlers(method, instruction, guard);
            }
        }
        call.replaceUsesWith(result);
        method.remove(call, "inlined");
        method.invalidateAnalyses();
        if (result.op == Op.PHI) {
            SsaMethod.removeTrivialPhis(new ArrayList<>(List.of(result)));
        }
    }

    private void copyInstructions() {
        for (int i = 0; i < call.getOperandCount(); i++) {
            values.put(body.parameters.get(i), call.getOperand(i));
        }
        for (SsaBlock block : body.getBlocks()) {
            SsaBlock clone = method.newBlock(call.getBlock().sourceOrder);
            blocks.put(block, clone);
            for (SsaInstruction phi : block.phis) {
                copy(phi, clone);
            }
            for (SsaInstruction original : block) {
                if (original.op == Op.RETURN) {
                    clone.add(method.createGoto(call.origin));
                } else if (original.op != Op.PARAMETER) {
                    SsaInstruction copy = copy(original, clone);
                    for (int i = 0; i < original.getOperandCount(); i++) {
                        copy.addOperand(getCopy(original.getOperand(i)));
                    }
                }
            }
        }
    }

    private SsaInstruction copy(SsaInstruction original, SsaBlock into) {
        SsaInstruction copy = into.add(method.cloneInstruction(original));
        copy.origin = new Origin(body.source, original.origin.index(), original.origin.line(), call.origin);
        values.put(original, copy);
        added.add(copy);
        return copy;
    }

    /** Returns the replacement for the call's result: a phi, or the call itself if it returns void. */
    private SsaInstruction copyEdges(SsaBlock after) {
        SsaInstruction result = call;
        if (call.kind != Kind.VOID) {
            result = after.add(method.createPhi(call.kind, call.origin)).addOperand(call);
        }
        for (SsaBlock block : body.getBlocks()) {
            for (SsaBlock successor : block.successors) {
                getCopy(block).addSuccessor(getCopy(successor));
                getCopy(successor)
                        .addPhiInputs(successor.getPhiInputs(successor.predecessors.indexOf(block)).stream()
                                .map(this::getCopy)
                                .toList());
            }
            if (block.getTerminator().op == Op.RETURN) {
                getCopy(block).addSuccessor(after);
                if (result != call) {
                    result.addOperand(getCopy(block.getTerminator().getOperand(0)));
                }
            }
        }
        return result;
    }

    /**
     * On a null receiver the call is still executed, with zero for each argument, so that it throws the same exception.
     */
    private void insertNullCheck(SsaBlock before) {
        SsaBlock failing = method.newBlock(before.sourceOrder);
        SsaInstruction throwingCall = method.cloneInstruction(call);
        for (int i = 0; i < call.getOperandCount(); i++) {
            throwingCall.addOperand(failing.add(method.createConstant(call.getOperand(i).kind, 0, call.origin)));
        }
        added.add(failing.add(throwingCall));
        added.add(failing.add(
                method.createInstruction(Op.THROW, Kind.VOID, call.origin).addOperand(throwingCall.getOperand(0))));
        before.getTerminator().addOperand(call.getOperand(0)).changeOperation(Op.IF, BranchCondition.EQ);
        before.addSuccessor(failing);
    }

    private SsaBlock getCopy(SsaBlock block) {
        return requireNonNull(blocks.get(block));
    }

    private SsaInstruction getCopy(SsaInstruction value) {
        return requireNonNull(values.get(value));
    }
}
