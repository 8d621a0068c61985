package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * If the branch that ends a block is decided on an incoming edge, as after {@code a && b} is stored in a boolean, that
 * edge gets a clone of the block without the branch. A block that only returns a phi is cloned too, which saves the
 * move.
 */
final class JumpThreading {
    private record ThreadedEdges(List<SsaBlock> predecessors, SsaBlock block, int edge) {}

    private static final int MAX_COST = 4;
    private static final int MAX_ROUNDS = 4;

    private JumpThreading() {}

    static void run(SsaMethod method) {
        for (int round = 0; round < MAX_ROUNDS && method.getBlocks().size() > 2; round++) {
            CfgSimplification.bypassEmptyBlocks(method);
            List<ThreadedEdges> groups = findThreadableEdges(method);
            if (groups.isEmpty()) {
                return;
            }
            threadEdges(method, groups);
        }
    }

    private static List<ThreadedEdges> findThreadableEdges(SsaMethod method) {
        DominatingConditions conditions = new DominatingConditions(method);
        List<ThreadedEdges> groups = new ArrayList<>();
        for (SsaBlock block : method.getBlocks()) {
            if (block.predecessors.size() < 2 || isLoopHeader(block) || groups.size() > RegionCloning.MAX_PER_PASS) {
                continue;
            }
            SsaInstruction end = block.getTerminator();
            boolean returnsPhi = end.op == Op.RETURN && block.hasOnlyTerminator() && !block.phis.isEmpty();
            boolean branches = end.op == Op.IF || end.op == Op.SWITCH;
            int branchCost = end.op == Op.SWITCH ? 2 + end.getSwitchCases().keys().length : 1;
            if (returnsPhi || (branches && RegionCloning.estimateCost(List.of(block)) - branchCost < MAX_COST)) {
                int first = groups.size();
                for (int p = 0; p < Math.min(block.predecessors.size(), RegionCloning.MAX_PER_PASS); p++) {
                    SsaBlock from = block.predecessors.get(p);
                    int edge = returnsPhi ? 0 : conditions.findTakenEdge(end, from);
                    if (edge != DominatingConditions.UNDECIDED) {
                        // Predecessors that take the same edge share a clone.
                        getOrAddGroup(block, edge, groups, returnsPhi ? groups.size() : first)
                                .predecessors
                                .add(from);
                    }
                }
            }
        }
        return groups;
    }

    private static ThreadedEdges getOrAddGroup(
            SsaBlock through, int edge, List<ThreadedEdges> groups, int firstCandidate) {
        for (int i = firstCandidate; i < groups.size(); i++) {
            if (groups.get(i).edge == edge) {
                return groups.get(i);
            }
        }
        groups.add(new ThreadedEdges(new ArrayList<>(), through, edge));
        return groups.getLast();
    }

    /** Threading through a loop header would make the loop irreducible. */
    private static boolean isLoopHeader(SsaBlock block) {
        for (SsaBlock predecessor : block.predecessors) {
            if (predecessor.index >= block.index) {
                return true;
            }
        }
        return false;
    }

    /** Removes the branches last, so that no block becomes unreachable while SSA form is being restored. */
    private static void threadEdges(SsaMethod method, List<ThreadedEdges> groups) {
        List<SsaBlock> decidedBranches = new ArrayList<>();
        for (int i = groups.size() - 1; i >= 0; i--) {
            ThreadedEdges group = groups.get(i);
            SsaBlock from = group.predecessors.get(0);
            int successorIndex = from.successors.indexOf(group.block);
            if (group.block.predecessors.size() > group.predecessors.size()) {
                RegionCloning.cloneRegion(method, List.of(group.block), group.predecessors, false);
            }
            SsaBlock copy = from.successors.get(successorIndex);
            if (!copy.successors.isEmpty()) {
                decidedBranches.add(copy);
                decidedBranches.add(copy.successors.get(group.edge));
            }
        }
        for (int i = 0; i < decidedBranches.size(); i += 2) {
            method.remarks.add(decidedBranches.get(i).getTerminator(), "bypassed on the paths that decide it");
            decidedBranches.get(i).keepOnlySuccessor(decidedBranches.get(i + 1));
        }
        method.invalidateAnalyses();
        CfgSimplification.run(method);
    }
}
