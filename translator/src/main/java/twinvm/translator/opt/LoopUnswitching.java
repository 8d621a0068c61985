package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Clones a small loop that contains a frequent invariant branch, and selects the version once, before the loop. */
final class LoopUnswitching {
    private record Candidate(Loop loop, SsaBlock preheader, SsaInstruction test) {}

    private static final int MAX_COST = 20;

    private static final double MIN_RELATIVE_FREQUENCY = 0.7;

    private LoopUnswitching() {}

    /** Leaves the branches inside the loops, which {@link BranchPruning} then removes. */
    static void run(SsaMethod method) {
        if (!method.hasCycles()) {
            return;
        }
        Preheaders.insert(method);
        List<Candidate> candidates = new ArrayList<>(0);
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            SsaBlock preheader = loop.findEntryPredecessor();
            if (preheader != null
                    && loop.isInnermost()
                    && candidates.size() < RegionCloning.MAX_PER_PASS
                    && RegionCloning.isWithinCost(loop.blocks, MAX_COST)) {
                SsaInstruction test = findInvariantTest(method, loop);
                if (test != null) {
                    candidates.add(new Candidate(loop, preheader, test));
                }
            }
        }
        for (Candidate candidate : candidates) {
            unswitch(method, candidate);
        }
    }

    private static @Nullable SsaInstruction findInvariantTest(SsaMethod method, Loop loop) {
        for (SsaBlock block : loop.blocks) {
            SsaInstruction test = block.getTerminator();
            boolean frequent = method.getFrequencies().getFrequency(block)
                    > MIN_RELATIVE_FREQUENCY * method.getFrequencies().getFrequency(loop.header);
            if (test.op == Op.IF && frequent && CodeMotion.isInvariant(test, loop)) {
                return test;
            }
        }
        return null;
    }

    private static void unswitch(SsaMethod method, Candidate candidate) {
        List<SsaInstruction> operands = new ArrayList<>();
        for (int i = 0; i < candidate.test.getOperandCount(); i++) {
            operands.add(method.rematerializeAtEnd(candidate.test.getOperand(i), candidate.preheader));
        }
        SsaBlock cloneEntry =
                Preheaders.insertBranch(method, candidate.preheader, candidate.test.getCondition(), operands);
        candidate.preheader.getTerminator().origin = candidate.test.origin;
        RegionCloning.cloneRegion(method, candidate.loop.blocks, List.of(cloneEntry), true);
    }
}
