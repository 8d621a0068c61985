package twinvm.translator.opt;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Peels the first iteration of a small loop if that makes work in the others redundant: an invariant load or cast that
 * cannot be hoisted because it can throw, or an invariant exit test.
 */
final class LoopPeeling {
    private static final int MAX_COST_PER_SAVING = 12;
    private static final int MAX_COST = 40;

    private LoopPeeling() {}

    static void run(SsaMethod method) {
        if (!method.hasCycles()) {
            return;
        }
        Preheaders.insert(method);
        Map<Loop, SsaBlock> preheaders = new LinkedHashMap<>();
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            SsaBlock preheader = loop.findEntryPredecessor();
            if (preheader != null
                    && loop.isInnermost()
                    && loop.blocks.size() <= MAX_COST
                    && preheaders.size() < RegionCloning.MAX_PER_PASS) {
                int cost = RegionCloning.estimateCost(loop.blocks);
                if (cost <= MAX_COST && cost <= MAX_COST_PER_SAVING * countInvariantInstructions(method, loop)) {
                    preheaders.put(loop, preheader);
                }
            }
        }
        for (Map.Entry<Loop, SsaBlock> preheader : preheaders.entrySet()) {
            RegionCloning.cloneRegion(method, preheader.getKey().blocks, preheader.getValue());
        }
        if (!preheaders.isEmpty()) {
            CfgSimplification.run(method);
            ValueNumbering.run(method);
            LoadElimination.run(method);
        }
    }

    /** The number of instructions that run in every iteration and are redundant after the first. */
    private static int countInvariantInstructions(SsaMethod method, Loop loop) {
        Set<SsaInstruction> invariant = new HashSet<>();
        for (SsaBlock block : loop.blocks) {
            if (!runsInEveryIteration(method, block, loop)) {
                continue;
            }
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (hasInvariantOperands(current, loop, invariant)
                        && isRedundantAfterFirstIteration(method, current, loop)) {
                    invariant.add(current);
                }
            }
        }
        return invariant.size();
    }

    private static boolean runsInEveryIteration(SsaMethod method, SsaBlock block, Loop loop) {
        for (SsaBlock latch : loop.header.predecessors) {
            if (loop.contains(latch) && !method.getDominators().dominates(block, latch)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasInvariantOperands(SsaInstruction instruction, Loop loop, Set<SsaInstruction> invariant) {
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            SsaInstruction operand = instruction.getOperand(i);
            if (!operand.isConstant() && loop.contains(operand.getBlock()) && !invariant.contains(operand)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isRedundantAfterFirstIteration(SsaMethod method, SsaInstruction instruction, Loop loop) {
        if (instruction.op == Op.IF) {
            List<SsaBlock> successors = instruction.getBlock().successors;
            return !loop.contains(successors.get(0)) || !loop.contains(successors.get(1));
        }
        if (!MemoryLocation.isLoad(instruction)) {
            return ValueNumbering.isRepeatable(instruction);
        }
        MemoryLocation location = new MemoryLocation(method, instruction);
        for (SsaBlock block : loop.blocks) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (location.isChangedBy(current)) {
                    return false;
                }
            }
        }
        return !location.maybeVolatile;
    }
}
