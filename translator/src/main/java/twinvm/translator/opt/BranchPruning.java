package twinvm.translator.opt;

import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Removes each branch whose outcome follows from constants or from dominating branches. */
final class BranchPruning {
    private BranchPruning() {}

    static void run(SsaMethod method) {
        if (method.getBlocks().size() == 1) {
            return;
        }
        DominatingConditions conditions = new DominatingConditions(method);
        boolean changed = false;
        for (SsaBlock block : method.getBlocks()) {
            SsaInstruction branch = block.getTerminator();
            if (branch.op == Op.IF || branch.op == Op.SWITCH) {
                int edge = conditions.findTakenEdge(branch, null);
                if (edge != DominatingConditions.UNDECIDED) {
                    method.remarks.add(branch, "its outcome is known");
                    block.keepOnlySuccessor(block.successors.get(edge));
                    changed = true;
                }
            }
        }
        if (changed) {
            method.invalidateAnalyses();
            CfgSimplification.run(method);
        }
    }
}
