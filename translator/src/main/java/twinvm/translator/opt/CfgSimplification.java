package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.Origin;
import twinvm.translator.ir.KeepAlive;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Removes trivial phis, and merges each block into its only predecessor if that ends in a jump. */
public final class CfgSimplification {
    private CfgSimplification() {}

    public static void run(SsaMethod method) {
        method.removeTrivialPhis();
        boolean changed = false;
        for (SsaBlock block : method.getBlocks()) {
            changed |= !block.successors.isEmpty() && mergeSuccessors(method, block);
        }
        if (changed) {
            method.invalidateAnalyses();
        }
    }

    private static boolean mergeSuccessors(SsaMethod method, SsaBlock block) {
        boolean changed = false;
        while (block.getTerminator().op == Op.GOTO
                && block.successors.get(0).predecessors.size() == 1) {
            SsaBlock next = block.successors.get(0);
            Origin origin = block.getTerminator().origin;
            block.getTerminator().remove();
            for (SsaInstruction instruction : next) {
                block.add(instruction);
            }
            block.takeSuccessorsOf(next);
            next.predecessors.clear();
            next.add(method.createGoto(origin));
            changed = true;
        }
        return changed;
    }

    /** Redirects the edges into a block that only jumps to that jump's target, where the phis allow it. */
    static void bypassEmptyBlocks(SsaMethod method) {
        KeepAlive.removeRedundant(method);
        boolean changed = false;
        for (SsaBlock block : method.getBlocks()) {
            if (block != method.entry && block.hasOnlyTerminator() && block.getTerminator().op == Op.GOTO) {
                changed |= bypass(block, block.successors.get(0));
            }
        }
        if (changed) {
            method.invalidateAnalyses();
            run(method);
        }
    }

    private static boolean bypass(SsaBlock block, SsaBlock target) {
        if (target.index <= block.index && block.predecessors.size() > 1 || !phisFeedOnly(block, target)) {
            return false;
        }
        boolean changed = false;
        List<SsaInstruction> targetInputs = target.getPhiInputs(target.predecessors.indexOf(block));
        for (int edge = block.predecessors.size() - 1; edge >= 0; edge--) {
            SsaBlock from = block.predecessors.get(edge);
            List<SsaInstruction> inputs = new ArrayList<>(targetInputs.size());
            for (SsaInstruction input : targetInputs) {
                inputs.add(input.op == Op.PHI && input.getBlock() == block ? input.getOperand(edge) : input);
            }
            if (!from.successors.contains(target)) {
                from.redirectEdge(block, target);
                target.addPhiInputs(inputs);
                changed = true;
            } else if (from.getTerminator().op == Op.IF
                    && target != block
                    && inputs.equals(target.getPhiInputs(target.predecessors.indexOf(from)))) {
                from.keepOnlySuccessor(target);
                changed = true;
            }
        }
        return changed;
    }

    private static boolean phisFeedOnly(SsaBlock block, SsaBlock target) {
        for (SsaInstruction phi : block.phis) {
            for (SsaInstruction user : phi.getUsers()) {
                if (user.op != Op.PHI || user.getBlock() != target) {
                    return false;
                }
                for (int i = 0; i < user.getOperandCount(); i++) {
                    if (user.getOperand(i) == phi && user.getUseBlock(i) != block) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
