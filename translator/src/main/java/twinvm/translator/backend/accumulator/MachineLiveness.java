package twinvm.translator.backend.accumulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;
import twinvm.translator.ir.Op;

/**
 * Liveness analysis of the registers of machine blocks. A pair is represented by its first register. A binding counts as
 * a read, and so does a safepoint at which a register must keep its object reachable.
 */
final class MachineLiveness {
    private final List<MachineBlock> blocks;
    private final InstructionSelection selection;
    private final BitSet[] liveIn;

    MachineLiveness(List<MachineBlock> blocks, InstructionSelection selection) {
        this.blocks = blocks;
        this.selection = selection;
        liveIn = new BitSet[blocks.size()];
        Arrays.setAll(liveIn, _ -> new BitSet());
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : blocks.reversed()) {
                BitSet live = computeLiveOut(block);
                for (MachineInstruction instruction :
                        Operands.listInstructions(block).reversed()) {
                    applyBackward(instruction, live);
                }
                changed |= !live.equals(liveIn[block.index]);
                liveIn[block.index] = live;
            }
        }
    }

    /** The registers that are live before each instruction of {@code block}, its branch included, and then at its end. */
    List<BitSet> computeLiveSets(MachineBlock block) {
        List<BitSet> sets = new ArrayList<>(List.of(computeLiveOut(block)));
        for (MachineInstruction instruction : Operands.listInstructions(block).reversed()) {
            BitSet live = (BitSet) sets.getLast().clone();
            applyBackward(instruction, live);
            sets.add(live);
        }
        return sets.reversed();
    }

    /** Removes each store of {@code accumulator} to a register that is not read afterwards. */
    void removeDeadStores(int accumulator) {
        for (MachineBlock block : blocks) {
            List<BitSet> live = computeLiveSets(block);
            for (int index = block.instructions.size() - 1; index >= 0; index--) {
                MachineInstruction instruction = block.instructions.get(index);
                if (instruction.role() == Role.MOVE
                        && instruction.registers()[1] == accumulator
                        && !live.get(index + 1).get(instruction.registers()[0])) {
                    block.instructions.remove(index);
                }
            }
        }
    }

    private BitSet computeLiveOut(MachineBlock block) {
        BitSet live = new BitSet();
        for (MachineBlock successor : block.successors) {
            live.or(liveIn[successor.index]);
        }
        if (block.branch != null) {
            selection.addKeptRegisters(block.branch.source(), live);
        } else if (block.terminator.op == Op.GOTO) {
            selection.addKeptRegisters(block.terminator, live);
        }
        return live;
    }

    private void applyBackward(MachineInstruction instruction, BitSet live) {
        if (Operands.hasResult(instruction)) {
            live.clear(instruction.registers()[0], instruction.registers()[0] + instruction.resultKind().width);
        }
        if (instruction.canThrow()) {
            selection.addKeptRegisters(instruction.source(), live);
        }
        if (instruction.handlers() != null) {
            for (MachineBlock handler : instruction.handlers().blocks()) {
                live.or(liveIn[handler.index]);
            }
        }
        for (int operand = 0; operand < Operands.countOperands(instruction); operand++) {
            live.set(Operands.getRegister(instruction, operand));
        }
    }
}
