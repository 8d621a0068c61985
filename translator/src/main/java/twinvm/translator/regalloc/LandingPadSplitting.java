package twinvm.translator.regalloc;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Removes the phis from handler blocks. An exception edge cannot hold moves, so each distinct list of phi inputs gets
 * its own landing pad, which catches the exception and then jumps to the handler's code by an ordinary edge.
 */
public final class LandingPadSplitting {
    private LandingPadSplitting() {}

    public static void split(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            if (block.isHandler() && !block.phis.isEmpty()) {
                split(method, block);
            }
        }
    }

    private static void split(SsaMethod method, SsaBlock handler) {
        SsaInstruction caught = handler.getFirst();
        Map<List<SsaInstruction>, SsaBlock> landingPads = new LinkedHashMap<>();
        for (int edge = 0; edge < handler.predecessors.size(); edge++) {
            List<SsaInstruction> incoming = handler.getPhiInputs(edge);
            SsaBlock landingPad = landingPads.get(incoming);
            if (landingPad == null) {
                landingPad = method.newBlock(handler.sourceOrder);
                landingPad.add(method.cloneInstruction(caught));
                landingPad.add(method.createGoto(caught.origin));
                landingPads.put(incoming, landingPad);
            }
            SsaBlock thrower = handler.predecessors.get(edge);
            thrower.successors.set(thrower.successors.indexOf(handler), landingPad);
            landingPad.predecessors.add(thrower);
        }
        handler.predecessors.clear();
        for (SsaInstruction phi : handler.phis) {
            phi.clearOperands();
        }
        for (Map.Entry<List<SsaInstruction>, SsaBlock> landingPad : landingPads.entrySet()) {
            landingPad.getValue().addSuccessor(handler);
            handler.addPhiInputs(landingPad.getKey());
        }
        if (caught.isUsed()) {
            SsaInstruction exception = handler.add(method.createPhi(Kind.REFERENCE, caught.origin));
            exception.slot = caught.slot;
            for (SsaBlock landingPad : handler.predecessors) {
                landingPad.getFirst().slot = caught.slot;
                exception.addOperand(landingPad.getFirst());
            }
            caught.replaceUsesWith(exception);
        }
        caught.remove();
        method.invalidateAnalyses();
    }
}
