package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Partitions the blocks into chains along which a value can stay on the operand stack. Between two blocks of a chain
 * lies an acyclic region with no other entry, such as the arms of a conditional expression. Control leaves that region
 * only for the second block, or by a return or a throw, which discard the stack.
 */
final class BlockChains {
    private static final int MAX_REGION_BLOCKS = 24;

    private BlockChains() {}

    static List<List<SsaBlock>> listChains(SsaMethod method) {
        List<List<SsaBlock>> chains = new ArrayList<>();
        BitSet chained = new BitSet();
        for (SsaBlock head : method.getBlocks()) {
            if (!chained.get(head.index)) {
                List<SsaBlock> chain = new ArrayList<>();
                for (SsaBlock block = head; block != null; block = findNext(method, block)) {
                    chained.set(block.index);
                    chain.add(block);
                }
                chains.add(chain);
            }
        }
        return chains;
    }

    /** Visits the blocks after {@code start} in topological order until all open edges lead to one block. */
    private static @Nullable SsaBlock findNext(SsaMethod method, SsaBlock start) {
        List<SsaBlock> edgeTargets = new ArrayList<>(getNormalSuccessors(start));
        boolean returns = false;
        boolean calls = false;
        for (int count = 0; count < MAX_REGION_BLOCKS && edgeTargets.size() <= MAX_REGION_BLOCKS; count++) {
            SsaBlock ready = findReadyBlock(edgeTargets);
            if (ready == null) {
                return null;
            }
            edgeTargets.removeAll(List.of(ready));
            if (edgeTargets.isEmpty()) {
                // On a path that returns, a dead reference on the stack would stay reachable during a call.
                boolean retainsGarbage = returns && calls && method.keepsAlive;
                return !retainsGarbage && method.getDominators().getImmediateDominator(ready) == start ? ready : null;
            }
            edgeTargets.addAll(getNormalSuccessors(ready));
            returns |= ready.getTerminator().op == Op.RETURN;
            for (SsaInstruction instruction : ready) {
                calls |= instruction.op == Op.INVOKE;
            }
        }
        return null;
    }

    /** A block all of whose incoming edges are in {@code edgeTargets}, preferably an exit. */
    private static @Nullable SsaBlock findReadyBlock(List<SsaBlock> edgeTargets) {
        SsaBlock best = null;
        for (SsaBlock block : edgeTargets) {
            if (Collections.frequency(edgeTargets, block) == block.predecessors.size()
                    && (best == null || getRank(block) < getRank(best))) {
                best = block;
            }
        }
        return best;
    }

    private static int getRank(SsaBlock block) {
        if (block.getTerminator().op == Op.THROW) {
            return -3;
        }
        return !block.successors.isEmpty() ? block.index : block.hasOnlyConstants() ? -2 : -1;
    }

    static List<SsaBlock> getNormalSuccessors(SsaBlock block) {
        return block.getTerminator().op == Op.TRY ? block.successors.subList(0, 1) : block.successors;
    }
}
