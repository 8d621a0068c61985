package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Gives each loop a preheader: a single entry block whose only successor is the header, for hoisted code. */
final class Preheaders {
    private Preheaders() {}

    static void insert(SsaMethod method) {
        if (!method.hasCycles()) {
            return;
        }
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            SsaBlock entryPredecessor = loop.findEntryPredecessor();
            if (!loop.header.isHandler() && (entryPredecessor == null || entryPredecessor.successors.size() > 1)) {
                insert(method, loop);
            }
        }
    }

    private static void insert(SsaMethod method, Loop loop) {
        SsaBlock header = loop.header;
        SsaBlock preheader = method.newBlock(header.sourceOrder);
        preheader.add(method.createGoto(header.getFirst().origin));
        for (SsaInstruction phi : header.phis) {
            preheader.add(method.createPhi(phi.kind, phi.origin));
        }
        for (int edge = header.predecessors.size() - 1; edge >= 0; edge--) {
            SsaBlock from = header.predecessors.get(edge);
            if (!loop.contains(from)) {
                preheader.addPhiInputs(header.getPhiInputs(edge));
                from.redirectEdge(header, preheader);
            }
        }
        preheader.addSuccessor(header);
        header.addPhiInputs(preheader.phis);
        SsaMethod.removeTrivialPhis(new ArrayList<>(preheader.phis));
        method.invalidateAnalyses();
    }

    /**
     * Ends {@code preheader} with a branch whose edges both lead to the header, and returns the block on the taken
     * edge.
     */
    static SsaBlock insertBranch(
            SsaMethod method, SsaBlock preheader, BranchCondition condition, List<SsaInstruction> operands) {
        SsaBlock header = preheader.successors.get(0);
        SsaInstruction test = preheader.getTerminator();
        SsaBlock taken = method.newBlock(preheader.sourceOrder);
        taken.add(method.createGoto(test.origin));
        header.addPhiInputs(header.getPhiInputs(header.predecessors.indexOf(preheader)));
        taken.addSuccessor(header);
        method.splitEdge(preheader, header);
        preheader.addSuccessor(taken);
        test.changeOperation(Op.IF, condition);
        for (SsaInstruction operand : operands) {
            test.addOperand(operand);
        }
        return taken;
    }
}
