package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders blocks to minimize executed {@code goto}s. An {@code if} costs the same whether or not it is taken, so either
 * successor may follow it. Chains are merged along the most profitable edges first, after Pettis and Hansen, "Profile
 * Guided Code Positioning".
 */
public final class BlockPlacement {
    private record Edge(MachineBlock from, MachineBlock to, double saving) implements Comparable<Edge> {
        @Override
        public int compareTo(Edge other) {
            return Double.compare(other.saving, saving);
        }
    }

    /** An {@code if} can fall through to either successor, so in a tie a block with only one takes priority. */
    private static final double SHARED_DISCOUNT = 0.99;

    private final List<MachineBlock> blocks;
    private final @Nullable MachineBlock[] next;
    private final boolean[] hasPrevious;
    /** For a block at either end of a chain, the index of the other end. */
    private final int[] otherEnd;

    private BlockPlacement(List<MachineBlock> blocks) {
        this.blocks = blocks;
        next = new MachineBlock[blocks.size()];
        hasPrevious = new boolean[blocks.size()];
        otherEnd = new int[blocks.size()];
        for (int i = 0; i < otherEnd.length; i++) {
            otherEnd[i] = i;
            blocks.get(i).index = i;
        }
    }

    /** The first block is the entry, and stays first. */
    public static List<MachineBlock> arrange(List<MachineBlock> blocks) {
        BlockPlacement layout = new BlockPlacement(bypassEmptyBlocks(blocks));
        for (Edge edge : layout.collectEdges()) {
            layout.mergeChains(edge.from.index, edge.to.index);
        }
        return layout.concatenateChains();
    }

    /** Redirects the edges to blocks that only jump, and returns the blocks that are still reachable. */
    public static List<MachineBlock> bypassEmptyBlocks(List<MachineBlock> blocks) {
        for (MachineBlock block : blocks) {
            skipEmptySuccessors(block);
        }
        return MachineBlock.filterReachable(blocks);
    }

    private static void skipEmptySuccessors(MachineBlock block) {
        for (int edge = 0; edge < block.successors.size(); edge++) {
            MachineBlock target = block.successors.get(edge);
            // An infinite loop can consist of empty blocks alone, so the number skipped is limited.
            for (int skipped = 0; skipped < Byte.SIZE && target.isJump() && target.instructions.isEmpty(); skipped++) {
                target = target.successors.get(0);
            }
            block.successors.set(edge, target);
        }
        if (block.isIf() && block.successors.get(0) == block.successors.get(1)) {
            block.branch = null;
            block.successors.remove(1);
            block.fallThroughProbability = 1;
        }
    }

    private List<Edge> collectEdges() {
        int[] predecessorCounts = new int[blocks.size()];
        for (MachineBlock block : blocks) {
            for (MachineBlock successor : block.successors) {
                predecessorCounts[successor.index]++;
            }
        }
        List<Edge> edges = new ArrayList<>();
        for (MachineBlock block : blocks) {
            if (block.isIf()) {
                double saving =
                        block.frequency * Math.min(block.fallThroughProbability, 1 - block.fallThroughProbability);
                for (MachineBlock to : block.successors) {
                    edges.add(new Edge(block, to, predecessorCounts[to.index] > 1 ? saving * SHARED_DISCOUNT : saving));
                }
            } else if (!block.successors.isEmpty()) {
                edges.add(new Edge(block, block.successors.get(0), block.frequency * block.fallThroughProbability));
            }
        }
        Collections.sort(edges);
        return edges;
    }

    private void mergeChains(int from, int to) {
        if (next[from] == null && !hasPrevious[to] && otherEnd[from] != to && to != 0) {
            next[from] = blocks.get(to);
            hasPrevious[to] = true;
            int head = otherEnd[from];
            int tail = otherEnd[to];
            otherEnd[head] = tail;
            otherEnd[tail] = head;
        }
    }

    private List<MachineBlock> concatenateChains() {
        List<MachineBlock> order = new ArrayList<>(blocks.size());
        for (MachineBlock head : blocks) {
            for (MachineBlock current = head;
                    !hasPrevious[head.index] && current != null;
                    current = next[current.index]) {
                order.add(current);
            }
        }
        return order;
    }
}
