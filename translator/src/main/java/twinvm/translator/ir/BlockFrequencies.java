package twinvm.translator.ir;

import java.util.Arrays;
import java.util.List;
import twinvm.translator.ir.LoopInfo.Loop;

/**
 * A static estimate of each block's executions per call: loops iterate and exceptions are rare. After Wu and Larus,
 * "Static Branch Frequency and Program Profile Analysis".
 */
public final class BlockFrequencies {
    // Edge weights, relative to 1 for an ordinary edge.
    private static final double THROW_WEIGHT = 0.001;
    private static final double LOOP_EXIT_WEIGHT = 0.15;
    private static final double EQUALITY_WEIGHT = 0.5;
    private static final double MAX_TRIP_COUNT = 20;

    private final LoopInfo loops;
    private final double[] frequency;
    private final double[] tripCounts;
    private final double[] totalWeights;
    private final boolean[] alwaysThrowing;
    /** For each loop header, the number of exit edges. They share {@link #LOOP_EXIT_WEIGHT}. */
    private final int[] exitCounts;

    BlockFrequencies(List<SsaBlock> blocks, LoopInfo loops) {
        this.loops = loops;
        frequency = new double[blocks.size()];
        tripCounts = new double[blocks.size()];
        totalWeights = new double[blocks.size()];
        alwaysThrowing = new boolean[blocks.size()];
        exitCounts = new int[blocks.size()];
        Arrays.fill(tripCounts, 1);
        for (int i = blocks.size() - 1; i >= 0; i--) {
            SsaBlock block = blocks.get(i);
            alwaysThrowing[i] = leadsOnlyToThrow(block);
            Loop loop = loops.findLoop(block);
            for (int edge = 0; loop != null && edge < block.successors.size(); edge++) {
                SsaBlock successor = block.successors.get(edge);
                exitCounts[loop.header.index] +=
                        loop.contains(successor) || alwaysThrowing[successor.index] || successor.isHandler() ? 0 : 1;
            }
        }
        for (SsaBlock block : blocks) {
            for (int edge = 0; edge < block.successors.size(); edge++) {
                totalWeights[block.index] += computeEdgeWeight(block, edge);
            }
        }
        for (Loop loop : loops.getLoopsInnermostFirst()) {
            tripCounts[loop.header.index] = 1 / Math.max(1 - propagate(loop.blocks), 1 / MAX_TRIP_COUNT);
        }
        propagate(blocks);
    }

    private boolean leadsOnlyToThrow(SsaBlock block) {
        Op end = block.getTerminator().op;
        if (end == Op.TRY) {
            return alwaysThrowing[block.successors.get(0).index];
        }
        for (SsaBlock successor : block.successors) {
            if (!alwaysThrowing[successor.index]) {
                return false;
            }
        }
        return end != Op.RETURN;
    }

    /** Propagates frequency 1 from the first block of {@code region}, and returns the frequency of its back edges. */
    private double propagate(List<SsaBlock> region) {
        for (SsaBlock block : region) {
            frequency[block.index] = 0;
        }
        SsaBlock start = region.get(0);
        frequency[start.index] = 1;
        double backEdgeFrequency = 0;
        for (SsaBlock block : region) {
            frequency[block.index] *= tripCounts[block.index];
            for (int edge = 0; edge < block.successors.size(); edge++) {
                SsaBlock successor = block.successors.get(edge);
                if (successor.index > block.index) {
                    frequency[successor.index] += getEdgeFrequency(block, edge);
                } else if (successor == start) {
                    backEdgeFrequency += getEdgeFrequency(block, edge);
                }
            }
        }
        return backEdgeFrequency;
    }

    private double computeEdgeWeight(SsaBlock block, int edge) {
        SsaBlock successor = block.successors.get(edge);
        SsaInstruction end = block.getTerminator();
        if (end.op == Op.TRY) {
            return edge == 0 ? 1 : THROW_WEIGHT;
        }
        if (alwaysThrowing[successor.index]) {
            return THROW_WEIGHT;
        }
        Loop loop = loops.findLoop(block);
        if (loop != null && !loop.contains(successor)) {
            return LOOP_EXIT_WEIGHT / Math.max(1, exitCounts[loop.header.index]);
        }
        if (end.op == Op.IF && entersLoop(block.successors.get(1 - edge), block)) {
            return LOOP_EXIT_WEIGHT;
        }
        boolean equal =
                end.getOperandCount() == 2 && end.detail == (edge == 1 ? BranchCondition.EQ : BranchCondition.NE);
        return equal ? EQUALITY_WEIGHT : 1;
    }

    /** Whether {@code from} is the entry test of a rotated loop that starts at, or just after, {@code block}. */
    private boolean entersLoop(SsaBlock block, SsaBlock from) {
        SsaBlock start = block.getTerminator().op == Op.GOTO ? block.successors.get(0) : block;
        Loop loop = loops.findLoop(start);
        if (loop == null || loop.header != start || loop.contains(from)) {
            return false;
        }
        for (SsaBlock latch : start.predecessors) {
            if (latch.getTerminator().origin == from.getTerminator().origin && loop.contains(latch)) {
                return true;
            }
        }
        return false;
    }

    public double getFrequency(SsaBlock block) {
        return frequency[block.index];
    }

    /** The frequency of the edge to the successor at index {@code edge}. */
    public double getEdgeFrequency(SsaBlock block, int edge) {
        return frequency[block.index] * getEdgeProbability(block, edge);
    }

    public double getEdgeFrequency(SsaBlock from, SsaBlock to) {
        return getEdgeFrequency(from, from.successors.indexOf(to));
    }

    /** The probability that {@code block} branches to the successor at index {@code edge}. */
    public double getEdgeProbability(SsaBlock block, int edge) {
        return block.successors.size() == 1 ? 1 : computeEdgeWeight(block, edge) / totalWeights[block.index];
    }

    /** Whether every path from the block ends in a throw. */
    public boolean alwaysThrows(SsaBlock block) {
        return alwaysThrowing[block.index];
    }
}
