package twinvm.translator.backend.accumulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;
import twinvm.translator.ir.SsaInstruction;

/**
 * Chooses the cheapest sequence of {@link Form}s for each block, by dynamic programming over the contents of the
 * accumulator. It emits a load and a store around every form that uses the accumulator, and its costs predict which of
 * them the later passes remove. The correctness of the code therefore does not depend on the costs.
 */
final class FormSelection {
    private static final int NO_REGISTER = -1;

    /** The cost of executing an instruction, where that of an operand byte is 1. */
    private static final int DISPATCH_COST = 8;

    /** The register whose value is in the accumulator, and whether the store to that register is still unpaid. */
    private record State(int register, boolean isDirty) {}

    private static final State EMPTY = new State(NO_REGISTER, false);

    /** The last choice of a sequence of forms, and the cost of the whole sequence. */
    private record Path(@Nullable Path previous, @Nullable Form form, State state, int cost) {}

    private FormSelection() {}

    static void run(List<MachineBlock> blocks, MachineLiveness liveness, int accumulator) {
        State[] entryStates = new State[blocks.size()];
        for (MachineBlock block : blocks) {
            List<MachineInstruction> code = Operands.listInstructions(block);
            State entry = entryStates[block.index] == null ? EMPTY : entryStates[block.index];
            Path best = findCheapestPath(code, liveness.computeLiveSets(block), entry);
            State exit = new State(best.state.register, false);
            for (MachineBlock successor : block.successors) {
                State known = entryStates[successor.index];
                entryStates[successor.index] = known == null || known.equals(exit) ? exit : EMPTY;
            }
            List<Form> forms = new ArrayList<>();
            for (Path path = best; path != null && path.form != null; path = path.previous) {
                forms.add(path.form);
            }
            block.instructions.clear();
            for (MachineInstruction instruction : code) {
                emitForm(instruction, forms.removeLast(), accumulator, block.instructions);
            }
            if (block.branch != null) {
                block.branch = block.instructions.removeLast();
            }
        }
    }

    private static Path findCheapestPath(List<MachineInstruction> code, List<BitSet> live, State entry) {
        List<Path> paths = List.of(new Path(null, null, entry, 0));
        for (int index = 0; index < code.size(); index++) {
            Map<State, Path> cheapest = new LinkedHashMap<>();
            for (Form form : Form.listForms(code.get(index))) {
                for (Path path : paths) {
                    Path extended = extendPath(path, code.get(index), form, live.get(index + 1));
                    cheapest.merge(
                            extended.state, extended, (first, second) -> second.cost < first.cost ? second : first);
                }
            }
            paths = new ArrayList<>(cheapest.values());
            // A different state can save at most a load and a store.
            int limit = Collections.min(paths, Comparator.comparingInt(Path::cost)).cost + 2 * DISPATCH_COST;
            paths.removeIf(path -> path.cost > limit);
        }
        return Collections.min(
                paths,
                Comparator.comparingInt(path -> path.cost
                        + (path.state.isDirty && live.getLast().get(path.state.register) ? DISPATCH_COST : 0)));
    }

    private static Path extendPath(Path path, MachineInstruction instruction, Form form, BitSet liveAfter) {
        int held = path.state.register;
        boolean needsLoad =
                form.operand() != Form.NO_OPERAND && Operands.getRegister(instruction, form.operand()) != held;
        boolean isHeldOverwritten = Operands.overwrites(instruction, held, 1);
        boolean needsHeld = (needsLoad || form.writesAccumulator())
                && held != NO_REGISTER
                && !isHeldOverwritten
                && liveAfter.get(held);
        // A move through the accumulator consists of its load and its store.
        int cost = instruction.role() == Role.MOVE && form.writesAccumulator() ? 0 : DISPATCH_COST;
        for (int operand = 0; operand < Operands.countOperands(instruction); operand++) {
            if (operand != form.operand()) {
                needsHeld |= Operands.getRegister(instruction, operand) == held;
                cost++;
            }
        }
        cost += (needsLoad ? DISPATCH_COST : 0) + (path.state.isDirty && needsHeld ? DISPATCH_COST : 0);
        State state;
        if (form.writesAccumulator()) {
            state = Operands.hasResult(instruction) ? new State(instruction.registers()[0], true) : EMPTY;
        } else if (needsLoad) {
            state = new State(Operands.getRegister(instruction, form.operand()), false);
        } else {
            cost += Operands.hasResult(instruction) ? 1 : 0;
            state = isHeldOverwritten ? EMPTY : new State(held, path.state.isDirty && !needsHeld);
        }
        return new Path(path, form, state, path.cost + cost);
    }

    private static void emitForm(
            MachineInstruction instruction, Form form, int accumulator, List<MachineInstruction> output) {
        SsaInstruction source = instruction.source();
        int[] registers = instruction.registers().clone();
        boolean hasResult = Operands.hasResult(instruction);
        if (form.operand() != Form.NO_OPERAND) {
            int field = form.operand() + (hasResult ? 1 : 0);
            output.add(MachineInstruction.createMove(
                    Operands.getKind(instruction, form.operand()), accumulator, registers[field], source));
            registers[field] = accumulator;
        }
        boolean needsStore = hasResult && form.writesAccumulator();
        if (needsStore) {
            registers[0] = accumulator;
        }
        if (instruction.role() != Role.MOVE || !needsStore) {
            output.add(new MachineInstruction(
                    instruction.role(), instruction.resultKind(), registers, source, instruction.handlers()));
        }
        if (needsStore) {
            output.add(MachineInstruction.createMove(
                    instruction.resultKind(), instruction.registers()[0], accumulator, source));
        }
    }
}
