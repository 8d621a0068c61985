package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The natural loops of a method. An irreducible cycle, which has several entries, is not one and is not optimized. */
public final class LoopInfo {
    /** A header and the blocks that can reach one of its back edges without passing it. */
    public final class Loop {
        public final SsaBlock header;
        /** In reverse postorder, those of inner loops included. */
        public final List<SsaBlock> blocks = new ArrayList<>();

        private @Nullable Loop parent;
        private boolean innermost = true;

        private Loop(SsaBlock header) {
            this.header = header;
        }

        public boolean isInnermost() {
            return innermost;
        }

        /** False for a block that was created after the analysis. */
        public boolean contains(SsaBlock block) {
            Loop loop = findLoop(block);
            while (loop != null && loop != this) {
                loop = loop.parent;
            }
            return loop == this;
        }

        /** The only predecessor of the header outside the loop; null if there are several. */
        public @Nullable SsaBlock findEntryPredecessor() {
            SsaBlock entryPredecessor = null;
            for (SsaBlock predecessor : header.predecessors) {
                if (!contains(predecessor)) {
                    if (entryPredecessor != null) {
                        return null;
                    }
                    entryPredecessor = predecessor;
                }
            }
            return entryPredecessor;
        }
    }

    private final List<Loop> loops = new ArrayList<>();
    private final @Nullable Loop[] byBlockId;

    LoopInfo(List<SsaBlock> blocks, DominatorTree dominators) {
        int idLimit = 0;
        for (SsaBlock block : blocks) {
            idLimit = Math.max(idLimit, block.id + 1);
        }
        byBlockId = new Loop[idLimit];
        List<SsaBlock> worklist = new ArrayList<>();
        for (int i = blocks.size() - 1; i >= 0; i--) {
            SsaBlock header = blocks.get(i);
            for (SsaBlock predecessor : header.predecessors) {
                if (dominators.dominates(header, predecessor)) {
                    worklist.add(predecessor);
                }
            }
            if (!worklist.isEmpty()) {
                collectBody(new Loop(header), worklist);
            }
        }
        for (SsaBlock block : blocks) {
            for (Loop loop = findLoop(block); loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    private void collectBody(Loop loop, List<SsaBlock> worklist) {
        loops.add(loop);
        byBlockId[loop.header.id] = loop;
        while (!worklist.isEmpty()) {
            SsaBlock block = worklist.removeLast();
            Loop inner = byBlockId[block.id];
            if (inner == null) {
                byBlockId[block.id] = loop;
                worklist.addAll(block.predecessors);
                continue;
            }
            while (inner.parent != null) {
                inner = inner.parent;
            }
            if (inner != loop) {
                inner.parent = loop;
                loop.innermost = false;
                worklist.addAll(inner.header.predecessors);
            }
        }
    }

    /** Every loop, each before those that enclose it. */
    public List<Loop> getLoopsInnermostFirst() {
        return loops;
    }

    /** The innermost loop that contains {@code block}, or null. */
    public @Nullable Loop findLoop(SsaBlock block) {
        return block.id < byBlockId.length ? byBlockId[block.id] : null;
    }
}
