package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Unrolls a small counted loop by a factor of 2, so that it tests its counter in every second iteration. If the trip
 * count is odd, the loop is entered at the second copy.
 */
final class LoopUnrolling {
    private static final int MAX_COST = 8;

    private LoopUnrolling() {}

    static void run(SsaMethod method) {
        List<CountedLoop> chosen = new ArrayList<>(0);
        for (CountedLoop counted : CountedLoop.findAll(method)) {
            if (chosen.size() < RegionCloning.MAX_PER_PASS
                    && isLikelyLong(method, counted)
                    && RegionCloning.isWithinCost(counted.loop.blocks, MAX_COST)) {
                chosen.add(counted);
            }
        }
        for (CountedLoop counted : chosen) {
            unroll(method, counted);
        }
        if (!chosen.isEmpty()) {
            CfgSimplification.run(method);
        }
    }

    /** False for a loop with an early exit, which may not amortize the parity test, and for one with a call. */
    private static boolean isLikelyLong(SsaMethod method, CountedLoop counted) {
        for (SsaBlock block : counted.loop.blocks) {
            for (SsaBlock successor : block.successors) {
                if (block != counted.latch
                        && !counted.loop.contains(successor)
                        && !method.getFrequencies().alwaysThrows(successor)) {
                    return false;
                }
            }
            for (SsaInstruction current : block) {
                if (current.op == Op.INVOKE) {
                    return false;
                }
            }
        }
        return counted.loop.isInnermost();
    }

    private static void unroll(SsaMethod method, CountedLoop counted) {
        SsaInstruction odd =
                counted.emitInPreheader(Operator.AND, counted.emitCounterDistance(), counted.emitConstant(1));
        SsaBlock oddCountEntry = Preheaders.insertBranch(method, counted.preheader, BranchCondition.NE, List.of(odd));
        int backEdge = counted.latch.successors.indexOf(counted.loop.header);
        RegionCloning.cloneRegion(method, counted.loop.blocks, List.of(counted.latch, oddCountEntry), false);
        method.remarks.add(counted.latch.getTerminator(), "tested in every second iteration");
        counted.latch.keepOnlySuccessor(counted.latch.successors.get(backEdge));
    }
}
