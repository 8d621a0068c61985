package twinvm.translator.backend.mir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.VariableLocation;
import twinvm.translator.ir.Kind;

/**
 * A forward dataflow analysis of the register that holds each source variable. A binding sets a local's register, a
 * write to that register clears it, and at a join it is kept only if all predecessors agree.
 */
public final class VariableLocationAnalysis {
    /** The first register of a local, and its width. */
    private record RegisterSpan(int register, int width) {}

    private final SourceMethod source;
    private final RegisterFrame registers;
    private final List<MachineBlock> blocks;
    private final LinearCode code;

    public VariableLocationAnalysis(SourceMethod source, RegisterFrame registers, LinearCode code) {
        this.source = source;
        this.registers = registers;
        this.blocks = code.blocks;
        this.code = code;
    }

    /** The locations, sorted by start index. */
    public List<VariableLocation> computeLocations(List<Origin> origins) {
        List<Map<Integer, RegisterSpan>> before = solveDataflow();
        Map<AbstractInsnNode, Integer> indexes = new IdentityHashMap<>();
        int index = 0;
        for (AbstractInsnNode node = source.node().instructions.getFirst(); node != null; node = node.getNext()) {
            indexes.put(node, index);
            index += node.getOpcode() >= 0 ? 1 : 0;
        }
        List<VariableLocation> variables = new ArrayList<>();
        for (LocalVariableNode local : source.node().localVariables) {
            int from = indexes.getOrDefault(local.start, 0);
            int to = indexes.getOrDefault(local.end, 0);
            RegisterSpan current = null;
            for (int i = 0, start = 0; i <= before.size(); i++) {
                int bytecodeIndex =
                        i < before.size() ? origins.get(i).getOutermost().index() : -1;
                RegisterSpan location = bytecodeIndex >= from && bytecodeIndex < to
                        ? before.get(i).get(local.index)
                        : null;
                if (!Objects.equals(location, current)) {
                    if (current != null) {
                        variables.add(new VariableLocation(
                                local.name, local.desc, local.signature, current.register, start, i));
                    }
                    current = location;
                    start = i;
                }
            }
        }
        variables.sort(Comparator.comparingInt(VariableLocation::start));
        return variables;
    }

    /** One empty range for each binding and each variable of the bound local. */
    List<VariableLocation> listBindings() {
        Set<VariableLocation> bindings = new LinkedHashSet<>();
        for (MachineBlock block : blocks) {
            for (MachineInstruction instruction : block.instructions) {
                for (LocalVariableNode local : source.node().localVariables) {
                    if (instruction.isBinding() && local.index == instruction.source().literal) {
                        int register = registers.getFinalNumber(instruction.registers()[0]);
                        bindings.add(new VariableLocation(local.name, local.desc, local.signature, register, 0, 0));
                    }
                }
            }
        }
        return List.copyOf(bindings);
    }

    private List<Map<Integer, RegisterSpan>> solveDataflow() {
        List<Map<Integer, RegisterSpan>> before = new ArrayList<>(Collections.nCopies(code.size(), Map.of()));
        Map<MachineBlock, Map<Integer, RegisterSpan>> onEntry = new HashMap<>();
        BitSet pending = new BitSet();
        mergeInto(Map.of(), List.of(blocks.get(0)), onEntry, pending);
        for (int b = 0; b >= 0; b = pending.nextSetBit(0)) {
            pending.clear(b);
            MachineBlock block = blocks.get(b);
            Map<Integer, RegisterSpan> locations = Map.copyOf(requireNonNull(onEntry.get(block)));
            int index = code.getStart(block);
            for (MachineInstruction instruction : block.instructions) {
                if (!instruction.isBinding()) {
                    before.set(index++, locations);
                }
                if (instruction.handlers() != null) {
                    mergeInto(locations, List.of(instruction.handlers().blocks()), onEntry, pending);
                }
                locations = applyInstruction(instruction, locations);
            }
            while (index < code.getEnd(block)) {
                before.set(index++, locations);
            }
            mergeInto(locations, block.successors, onEntry, pending);
        }
        return before;
    }

    private static void mergeInto(
            Map<Integer, RegisterSpan> locations,
            List<MachineBlock> targets,
            Map<MachineBlock, Map<Integer, RegisterSpan>> onEntry,
            BitSet pending) {
        for (MachineBlock target : targets) {
            Map<Integer, RegisterSpan> known = onEntry.putIfAbsent(target, new HashMap<>(locations));
            if (known == null || known.entrySet().retainAll(locations.entrySet())) {
                pending.set(target.index);
            }
        }
    }

    private Map<Integer, RegisterSpan> applyInstruction(
            MachineInstruction instruction, Map<Integer, RegisterSpan> locations) {
        boolean writes = instruction.resultKind() != Kind.VOID;
        if (!instruction.isBinding() && !writes) {
            return locations;
        }
        Map<Integer, RegisterSpan> changed = new HashMap<>(locations);
        int register = registers.getFinalNumber(instruction.registers()[0]);
        if (instruction.isBinding()) {
            changed.put(
                    (int) instruction.source().literal,
                    new RegisterSpan(register, instruction.source().getOperand(0).kind.width));
        } else {
            int end = register + instruction.resultKind().width;
            changed.values()
                    .removeIf(location -> location.register < end && register < location.register + location.width);
        }
        return changed;
    }
}
