package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaUpdater;

/** Clones a single-entry region for some of its entry edges. Jump threading and the loop passes are built on this. */
final class RegionCloning {
    /** Each clone may cost a traversal of the method, so a pass creates at most this many. */
    static final int MAX_PER_PASS = 64;

    private static final int MAX_PHIS = 32;

    private final SsaMethod method;
    private final List<SsaBlock> region;
    private final SsaBlock head;
    private final Map<SsaBlock, SsaBlock> blockCopies = new HashMap<>();
    private final Map<SsaInstruction, SsaInstruction> copies = new LinkedHashMap<>();

    private RegionCloning(SsaMethod method, List<SsaBlock> region) {
        this.method = method;
        this.region = region;
        head = region.get(0);
    }

    static boolean isWithinCost(List<SsaBlock> region, int maxCost) {
        return region.size() <= maxCost && estimateCost(region) <= maxCost;
    }

    /**
     * The number of instructions that a clone would add; {@link Integer#MAX_VALUE} if {@code region} cannot be cloned.
     */
    static int estimateCost(List<SsaBlock> region) {
        int cost = 0;
        for (SsaBlock block : region) {
            boolean separatesGuard = block.getTerminator().op == Op.TRY && !region.contains(block.successors.get(0));
            if (separatesGuard || block.isHandler() || block.phis.size() > MAX_PHIS) {
                return Integer.MAX_VALUE;
            }
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                // A verifier identifies uninitialized objects and locks, and a VM call sites, by instruction address.
                if (current.op == Op.NEW
                        || current.op.isMonitor()
                        || current.op == Op.FILL_ARRAY
                        || current.detail == CallKind.DYNAMIC) {
                    return Integer.MAX_VALUE;
                }
                cost += switch (current.op) {
                    case GOTO, TRY, BIND, KEEP_ALIVE, CONSTANT -> 0;
                    case INVOKE -> 2;
                    case SWITCH -> 2 + current.getSwitchCases().keys().length;
                    default -> 1;
                };
            }
        }
        return cost;
    }

    static void cloneRegion(SsaMethod method, List<SsaBlock> region, SsaBlock from) {
        cloneRegion(method, region, List.of(from), false);
    }

    /**
     * Redirects {@code entryPredecessors} to a clone of {@code region}. The first block of {@code region} is its only
     * entry, and must keep another predecessor. Back edges to that block lead from the clone to the original, unless
     * {@code ownLoop} is set.
     */
    static void cloneRegion(
            SsaMethod method, List<SsaBlock> region, List<SsaBlock> entryPredecessors, boolean ownLoop) {
        RegionCloning duplication = new RegionCloning(method, region);
        duplication.copyInstructions();
        duplication.copyEdges(ownLoop);
        duplication.redirectEntryEdges(entryPredecessors);
        duplication.repairUses();
        method.invalidateAnalyses();
    }

    private void copyInstructions() {
        for (SsaBlock block : region) {
            SsaBlock clone = method.newBlock(block.sourceOrder);
            blockCopies.put(block, clone);
            for (SsaInstruction phi : block.phis) {
                copies.put(phi, clone.add(method.cloneInstruction(phi)));
            }
            for (SsaInstruction original : block) {
                SsaInstruction copy = clone.add(method.cloneInstruction(original));
                copies.put(original, copy);
                for (int i = 0; i < original.getOperandCount(); i++) {
                    copy.addOperand(getCopy(original.getOperand(i)));
                }
            }
        }
    }

    private SsaInstruction getCopy(SsaInstruction value) {
        return copies.getOrDefault(value, value);
    }

    private void copyEdges(boolean ownLoop) {
        for (SsaBlock block : region) {
            SsaBlock clone = requireNonNull(blockCopies.get(block));
            if (clone.getTerminator().detail instanceof InstructionDetail.Handlers catches) {
                clone.getTerminator().detail = new InstructionDetail.Handlers(
                        getCopy(catches.guarded()), catches.types(), catches.successors());
            }
            for (SsaBlock successor : block.successors) {
                SsaBlock target = successor == head && !ownLoop ? head : blockCopies.getOrDefault(successor, successor);
                List<SsaInstruction> inputs = successor.getPhiInputs(successor.predecessors.indexOf(block));
                for (int i = 0; i < inputs.size(); i++) {
                    inputs.set(i, getCopy(inputs.get(i)));
                }
                clone.addSuccessor(target);
                target.addPhiInputs(inputs);
            }
        }
    }

    private void redirectEntryEdges(List<SsaBlock> entryPredecessors) {
        SsaBlock clone = requireNonNull(blockCopies.get(head));
        for (SsaBlock from : entryPredecessors) {
            clone.addPhiInputs(head.getPhiInputs(head.predecessors.indexOf(from)));
            from.redirectEdge(head, clone);
        }
    }

    /** Restores SSA form: a use outside the region may now be reached by either the original or the clone. */
    private void repairUses() {
        List<SsaUpdater> updaters = new ArrayList<>();
        for (Map.Entry<SsaInstruction, SsaInstruction> pair : copies.entrySet()) {
            SsaInstruction original = pair.getKey();
            SsaInstruction copy = pair.getValue();
            SsaUpdater updater = null;
            for (SsaInstruction user : original.getUsers().toArray(new SsaInstruction[0])) {
                for (int i = 0; i < user.getOperandCount(); i++) {
                    if (user.getOperand(i) == original && !blockCopies.containsKey(user.getUseBlock(i))) {
                        if (updater == null) {
                            updater = new SsaUpdater(method, original.kind);
                            updater.addAvailableValue(original.getBlock(), original);
                            updater.addAvailableValue(copy.getBlock(), copy);
                            updaters.add(updater);
                        }
                        SsaBlock current = user.getUseBlock(i);
                        user.setOperand(
                                i,
                                user.op == Op.PHI ? updater.getValueAtEnd(current) : updater.getValueAtStart(current));
                    }
                }
            }
        }
        for (SsaUpdater updater : updaters) {
            // All come before any finish(), which can remove a phi that another updater has as a definition.
            updater.completePhis();
        }
        for (SsaUpdater updater : updaters) {
            updater.finish();
        }
        SsaMethod.removeTrivialPhis(new ArrayList<>(requireNonNull(blockCopies.get(head)).phis));
    }
}
