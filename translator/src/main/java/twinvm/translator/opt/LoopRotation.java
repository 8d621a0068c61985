package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.KeepAlive;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaMethod;

/**
 * Turns {@code while (test) body} into {@code if (test) do body while (test)}. That saves one jump in each iteration,
 * and creates a preheader for hoisted code that runs only if the body does.
 */
final class LoopRotation {
    private static final int MAX_COST = 4;

    private LoopRotation() {}

    static void run(SsaMethod method) {
        if (!method.hasCycles()) {
            return;
        }
        Preheaders.insert(method);
        List<SsaBlock> headersAndPreheaders = new ArrayList<>();
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            SsaBlock preheader = loop.findEntryPredecessor();
            if (preheader != null
                    && hasExitTestInHeader(loop)
                    && RegionCloning.estimateCost(List.of(loop.header)) <= MAX_COST) {
                headersAndPreheaders.add(loop.header);
                headersAndPreheaders.add(preheader);
            }
        }
        for (int i = 0; i < Math.min(headersAndPreheaders.size(), 2 * RegionCloning.MAX_PER_PASS); i += 2) {
            SsaBlock header = headersAndPreheaders.get(i);
            method.remarks.add(header.getTerminator(), "tested before the loop and at its end");
            SsaBlock preheader = headersAndPreheaders.get(i + 1);
            RegionCloning.cloneRegion(method, List.of(header), preheader);
            KeepAlive.unpin(preheader.successors.getFirst().getFirst()); // the copy is outside the loop
        }
        CfgSimplification.run(method);
    }

    private static boolean hasExitTestInHeader(Loop loop) {
        SsaBlock header = loop.header;
        return header.getTerminator().op == Op.IF
                && !header.successors.contains(header)
                && loop.contains(header.successors.get(0)) != loop.contains(header.successors.get(1));
    }
}
