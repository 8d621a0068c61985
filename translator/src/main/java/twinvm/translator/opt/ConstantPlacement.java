package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Shares equal constants, and hoists or sinks each load to the blocks that minimize its frequency. */
final class ConstantPlacement {

    private final SsaMethod method;
    private final DominatorPlacement placement;
    private final int[] order;

    private ConstantPlacement(SsaMethod method, int[] order) {
        this.method = method;
        placement = new DominatorPlacement(method);
        this.order = order;
    }

    static void run(SsaMethod method) {
        Preheaders.insert(method);
        Map<Kind, Map<Long, List<SsaInstruction>>> groups = new EnumMap<>(Kind.class);
        int[] order = new int[method.getIdLimit()];
        int position = 0;
        boolean hasConstants = false;
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                order[current.id] = position++;
                hasConstants |= current.isConstant();
                if (current.isConstant() && current.isUsed()) {
                    groups.computeIfAbsent(getSharingKind(method, current), _ -> new LinkedHashMap<>())
                            .computeIfAbsent(current.literal, _ -> new ArrayList<>(2))
                            .add(current);
                }
            }
        }
        if (!hasConstants) {
            return;
        }
        ConstantPlacement placement = new ConstantPlacement(method, order);
        for (Map<Long, List<SsaInstruction>> groupsOfKind : groups.values()) {
            groupsOfKind.values().forEach(placement::placeGroup);
        }
        placement.sinkPhiInputs();
    }

    /** Constants with equal bits and the same sharing kind can use one register. */
    private static Kind getSharingKind(SsaMethod method, SsaInstruction constant) {
        if (!method.target.hasUntypedConstants()) {
            return constant.kind;
        }
        return constant.kind.width == 1 ? Kind.INT : Kind.LONG;
    }

    private void placeGroup(List<SsaInstruction> equalConstants) {
        List<SsaInstruction> users = new ArrayList<>();
        List<SsaBlock> useBlocks = new ArrayList<>();
        for (SsaInstruction constant : equalConstants) {
            for (SsaInstruction user : constant.getUsers()) {
                // A phi or a range call needs the value in a specific register, so sharing would only add a move.
                if (user.op != Op.PHI
                        && (!method.target.needsConsecutiveRegisters(user)
                                || method.getLoops().findLoop(user.getBlock()) != null)) {
                    users.add(user);
                    useBlocks.add(user.getBlock());
                }
            }
        }
        SsaBlock[] providers = placement.chooseBlocks(useBlocks);
        Map<SsaBlock, SsaInstruction> shared = new LinkedHashMap<>();
        Map<SsaBlock, SsaInstruction> firstUser = new HashMap<>();
        long bits = equalConstants.get(0).literal;
        Kind sharingKind = getSharingKind(method, equalConstants.getFirst());
        for (int u = 0; u < providers.length; u++) {
            SsaInstruction user = users.get(u);
            SsaInstruction anchor = user.getBlock() == providers[u] ? user : providers[u].getTerminator();
            SsaInstruction earlier = firstUser.get(providers[u]);
            if (earlier == null || order[anchor.id] < order[earlier.id]) {
                firstUser.put(providers[u], anchor);
            }
            for (int i = 0; i < user.getOperandCount(); i++) {
                SsaInstruction operand = user.getOperand(i);
                if (operand.isConstant(bits)
                        && getSharingKind(method, operand) == sharingKind
                        && !operand.isRemoved()) {
                    if (!shared.containsKey(providers[u])) {
                        shared.put(providers[u], method.cloneInstruction(operand));
                    }
                    SsaInstruction sharedConstant = requireNonNull(shared.get(providers[u]));
                    if (sharedConstant.origin != operand.origin || providers[u] != operand.getBlock()) {
                        method.remarks.add(
                                operand,
                                sharedConstant.origin == operand.origin
                                        ? "moved to a less frequent block"
                                        : "shares an equal constant");
                    }
                    user.setOperand(i, sharedConstant);
                }
            }
        }
        for (Map.Entry<SsaBlock, SsaInstruction> sharedConstant : shared.entrySet()) {
            requireNonNull(firstUser.get(sharedConstant.getKey())).insertBefore(sharedConstant.getValue());
        }
        for (SsaInstruction constant : equalConstants) {
            SsaInstruction sharedInBlock = shared.get(constant.getBlock());
            if (sharedInBlock != null && sharedInBlock.kind == constant.kind && feedsOnlyPhis(constant)) {
                constant.replaceUsesWith(sharedInBlock); // if it dies here, the phi can reuse its register
            }
            if (!constant.isUsed()) {
                constant.remove();
            }
        }
    }

    /** Sinks a constant that only phis use to their incoming edges, if those are less frequent than its block. */
    private void sinkPhiInputs() {
        List<SsaBlock> blocks = method.getBlocks();
        BlockFrequencies frequencies = method.getFrequencies();
        double[] edgeCost = new double[method.getIdLimit()];
        for (SsaBlock block : blocks) {
            for (SsaInstruction phi : block.phis) {
                for (int edge = 0; edge < phi.getOperandCount(); edge++) {
                    if (phi.getOperand(edge).isConstant()) {
                        edgeCost[phi.getOperand(edge).id] += computeEdgeCost(phi.getUseBlock(edge), block, frequencies);
                    }
                }
            }
        }
        Set<SsaInstruction> sinking = new LinkedHashSet<>();
        for (SsaBlock block : blocks) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.isConstant()
                        && edgeCost[current.id] < 0.99 * frequencies.getFrequency(block)
                        && feedsOnlyPhis(current)) {
                    sinking.add(current);
                }
            }
        }
        for (SsaInstruction constant : sinking) {
            sinkToEdges(constant);
        }
    }

    /** Splitting an edge of a branch often costs a goto as well, and a handler edge cannot be split. */
    private static double computeEdgeCost(SsaBlock from, SsaBlock to, BlockFrequencies frequencies) {
        if (to.isHandler()) {
            return Double.POSITIVE_INFINITY;
        }
        return from.successors.size() == 1
                ? frequencies.getFrequency(from)
                : 2 * frequencies.getEdgeFrequency(from, to);
    }

    private static boolean feedsOnlyPhis(SsaInstruction constant) {
        for (SsaInstruction user : constant.getUsers()) {
            if (user.op != Op.PHI) {
                return false;
            }
        }
        return true;
    }

    private void sinkToEdges(SsaInstruction constant) {
        while (constant.isUsed()) {
            SsaInstruction phi = constant.getUsers().get(constant.getUsers().size() - 1);
            for (int edge = 0; edge < phi.getOperandCount(); edge++) {
                if (phi.getOperand(edge) == constant) {
                    SsaBlock from = phi.getUseBlock(edge);
                    SsaBlock edgeBlock = from.successors.size() == 1 ? from : method.splitEdge(from, phi.getBlock());
                    phi.setOperand(edge, method.rematerializeAtEnd(constant, edgeBlock));
                }
            }
        }
        method.remove(constant, "moved to a less frequent block");
    }
}
