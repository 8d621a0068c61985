package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.LoopInfo;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaUpdater;

/**
 * Speculative partial redundancy elimination for one location, after Xue and Cai, "A Lifetime Optimal Algorithm for
 * Speculative PRE". The flow network leads from each point where the value becomes unavailable to the loads. Cutting an
 * edge inserts a load there and cutting at a load keeps it, each at the cost of its frequency, so the best placement is
 * a minimum cut.
 */
final class LoadPlacement {
    /** An edge into a block of the region on which the value is not available. */
    private record UnavailableEdge(SsaBlock from, SsaBlock to, int fromNode, int toNode) {}

    /** An inserted load must gain this factor, because frequencies are estimates and it raises register pressure. */
    private static final double NEW_LOAD_PENALTY = 1.3;

    private static final double CODE_SIZE_PENALTY = 0.02;
    private static final int MAX_REGION = 160;

    private final LoadElimination loads;
    private final SsaMethod method;
    private final BlockFrequencies frequencies;
    private final LoopInfo loops;
    private final DominatingConditions conditions;
    private final SpinLoopAnalysis spinLoops;

    // State for the current location. The region is the blocks before its loads that do not modify it.
    private final Map<SsaBlock, Integer> nodes = new LinkedHashMap<>();
    private final List<UnavailableEdge> unavailableEdges = new ArrayList<>();
    private final Map<SsaBlock, SsaInstruction> availableValues = new HashMap<>();
    private final Map<SsaBlock, SsaInstruction> exposedIn = new HashMap<>();

    LoadPlacement(LoadElimination loads) {
        this.loads = loads;
        method = loads.method;
        frequencies = method.getFrequencies();
        loops = method.getLoops();
        conditions = new DominatingConditions(method);
        spinLoops = new SpinLoopAnalysis(loops);
    }

    void placeLoads(MemoryLocation location, List<SsaInstruction> exposed) {
        if (location.accesses.size() == 1 && loops.findLoop(exposed.get(0).getBlock()) == null) {
            return;
        }
        buildRegion(location, exposed);
        if (availableValues.isEmpty() && exposed.size() == 1) {
            return;
        }
        MinimumCut network = new MinimumCut(nodes.size(), unavailableEdges.size() + exposed.size());
        for (UnavailableEdge edge : unavailableEdges) {
            network.connect(edge.fromNode, edge.toNode, computeInsertionCost(location, edge));
        }
        for (SsaInstruction load : exposed) {
            network.connect(
                    getNode(load.getBlock()),
                    MinimumCut.SINK,
                    frequencies.getFrequency(load.getBlock()) + CODE_SIZE_PENALTY);
        }
        boolean[] available = network.findSinkSide();
        if (method.target.getRetentionCost() == 0 || estimateGain(exposed, available) > 0) {
            rewrite(location, exposed, available);
        }
    }

    /** The executed instructions that a placement saves; see {@link ReuseCosts}. */
    private double estimateGain(List<SsaInstruction> exposed, boolean[] available) {
        int saving = ReuseCosts.getSaving(exposed.get(0));
        double gain = 0;
        for (SsaInstruction load : exposed) {
            gain += available[getNode(load.getBlock())] ? saving * frequencies.getFrequency(load.getBlock()) : 0;
        }
        for (UnavailableEdge edge : unavailableEdges) {
            if (available[edge.toNode] && !available[edge.fromNode]) {
                gain -= (saving + method.target.getRetentionCost()) * frequencies.getFrequency(edge.from);
            }
        }
        Set<SsaInstruction> retained = new HashSet<>();
        for (Map.Entry<SsaBlock, Integer> node : nodes.entrySet()) {
            for (SsaBlock from : node.getKey().predecessors) {
                SsaInstruction value = availableValues.get(from);
                if (available[node.getValue()] && value != null && !value.isRemoved() && retained.add(value)) {
                    gain -= ReuseCosts.getCost(method, value) * frequencies.getFrequency(value.getBlock());
                }
            }
        }
        return gain;
    }

    private int getNode(SsaBlock block) {
        return requireNonNull(nodes.get(block));
    }

    private void buildRegion(MemoryLocation location, List<SsaInstruction> exposed) {
        nodes.clear();
        unavailableEdges.clear();
        availableValues.clear();
        exposedIn.clear();
        List<SsaBlock> region = new ArrayList<>();
        for (SsaInstruction load : exposed) {
            exposedIn.put(load.getBlock(), load);
            addToRegion(load.getBlock(), region);
        }
        for (int i = 0; i < region.size(); i++) {
            SsaBlock block = region.get(i);
            for (SsaBlock from : block.predecessors) {
                LoadElimination.Content content = loads.findContentAtEnd(location, from);
                if (from.index >= block.index && !canReuseAcrossBackEdge(location, block)) {
                    content = LoadElimination.Content.UNKNOWN;
                }
                if (content.value() != null) {
                    availableValues.put(from, content.value());
                } else {
                    boolean isTransparent = content.untouched()
                            && (nodes.containsKey(from) || region.size() < MAX_REGION + exposed.size());
                    unavailableEdges.add(new UnavailableEdge(
                            from,
                            block,
                            isTransparent ? addToRegion(from, region) : MinimumCut.SOURCE,
                            getNode(block)));
                }
            }
        }
    }

    private int addToRegion(SsaBlock block, List<SsaBlock> region) {
        if (nodes.putIfAbsent(block, MinimumCut.FIRST_NODE + nodes.size()) == null) {
            region.add(block);
        }
        return getNode(block);
    }

    /** A spin loop must reload in every iteration, or it would terminate only on the stack VM. */
    private boolean canReuseAcrossBackEdge(MemoryLocation location, SsaBlock header) {
        return !location.maybeVolatile && (!location.isMutable() || spinLoops.hasVaryingExitCondition(header));
    }

    private double computeInsertionCost(MemoryLocation location, UnavailableEdge edge) {
        // While a monitor is held, ART's verifier requires a handler for any instruction that can throw.
        boolean possible = !location.maybeVolatile
                && !loads.hasMonitors
                && (isAnticipated(edge) || isSafeToSpeculate(location, edge));
        if (!possible) {
            return Double.POSITIVE_INFINITY;
        }
        return NEW_LOAD_PENALTY * frequencies.getFrequency(edge.from) + CODE_SIZE_PENALTY;
    }

    /** Whether the load is the next side effect after {@code edge}, so that it may throw on the edge instead. */
    private boolean isAnticipated(UnavailableEdge edge) {
        SsaInstruction load = exposedIn.get(edge.to);
        if (load == null || edge.from.successors.size() > 1) {
            return false;
        }
        SsaInstruction before = load.getPrevious();
        while (before != null && (before.isPure() || before.op == Op.KEEP_ALIVE)) {
            before = before.getPrevious();
        }
        return before == null;
    }

    private boolean isSafeToSpeculate(MemoryLocation location, UnavailableEdge edge) {
        return !location.isElement() && (location.object == null || conditions.isNonNull(location.object, edge.from));
    }

    private void rewrite(MemoryLocation location, List<SsaInstruction> exposed, boolean[] available) {
        SsaUpdater updater = new SsaUpdater(method, exposed.get(0).kind);
        for (Map.Entry<SsaBlock, SsaInstruction> content : availableValues.entrySet()) {
            updater.addAvailableValue(content.getKey(), content.getValue());
        }
        Set<SsaBlock> reloading = new HashSet<>();
        for (UnavailableEdge edge : unavailableEdges) {
            if (available[edge.toNode] && !available[edge.fromNode] && reloading.add(edge.from)) {
                updater.addAvailableValue(
                        edge.from, insertLoad(location, exposedIn.getOrDefault(edge.to, exposed.get(0)), edge.from));
            }
        }
        // Copies hold the replacement values, because a load can be replaced by another that is itself replaced.
        List<SsaInstruction> replacements = new ArrayList<>();
        for (SsaInstruction load : exposed) {
            if (available[getNode(load.getBlock())]) {
                replacements.add(load);
                replacements.add(method.createCopy(updater.getValueAtStart(load.getBlock()), load.origin));
            }
        }
        updater.completePhis();
        for (int i = 0; i < replacements.size(); i += 2) {
            SsaInstruction replacement = replacements.get(i + 1);
            loads.replace(replacements.get(i), replacement.getOperand(0));
            replacement.clearOperands();
        }
        updater.finish();
    }

    private SsaInstruction insertLoad(MemoryLocation location, SsaInstruction model, SsaBlock block) {
        SsaInstruction load = method.cloneInstruction(model);
        if (location.object != null) {
            load.addOperand(location.object);
        }
        if (location.index != null) {
            load.addOperand(method.rematerializeAtEnd(location.index, block));
        }
        block.getTerminator().insertBefore(load);
        return load;
    }
}
