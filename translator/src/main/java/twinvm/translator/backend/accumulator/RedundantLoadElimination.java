package twinvm.translator.backend.accumulator;

import java.util.BitSet;
import java.util.List;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;

/**
 * Removes each load of a register whose value the accumulator already has on every path. The dataflow fact is the set of
 * those registers, with one bit for a register's 32-bit value or reference and one for the pair that it starts.
 */
final class RedundantLoadElimination {
    private final int accumulator;
    private final BitSet[] entryFacts;
    private final BitSet worklist = new BitSet();

    private RedundantLoadElimination(int blockCount, int accumulator) {
        this.accumulator = accumulator;
        entryFacts = new BitSet[blockCount];
    }

    static void run(List<MachineBlock> blocks, int accumulator) {
        RedundantLoadElimination pass = new RedundantLoadElimination(blocks.size(), accumulator);
        pass.mergeInto(blocks.getFirst(), new BitSet());
        for (int index = 0; index >= 0; index = pass.worklist.nextSetBit(0)) {
            pass.worklist.clear(index);
            pass.analyzeBlock(blocks.get(index));
        }
        for (MachineBlock block : blocks) {
            BitSet held = pass.entryFacts[block.index];
            if (held != null) {
                List<MachineInstruction> code = List.copyOf(block.instructions);
                block.instructions.clear();
                for (MachineInstruction instruction : code) {
                    if (pass.applyInstruction(instruction, held)) {
                        block.instructions.add(instruction);
                    }
                }
            }
        }
    }

    private void analyzeBlock(MachineBlock block) {
        BitSet held = (BitSet) entryFacts[block.index].clone();
        for (MachineInstruction instruction : block.instructions) {
            if (instruction.handlers() != null) {
                for (MachineBlock handler : instruction.handlers().blocks()) {
                    mergeInto(handler, new BitSet());
                }
            }
            applyInstruction(instruction, held);
        }
        for (MachineBlock successor : block.successors) {
            mergeInto(successor, held);
        }
    }

    private void mergeInto(MachineBlock block, BitSet held) {
        BitSet known = entryFacts[block.index];
        BitSet merged = (BitSet) held.clone();
        if (known != null) {
            merged.and(known);
        }
        if (!merged.equals(known)) {
            entryFacts[block.index] = merged;
            worklist.set(block.index);
        }
    }

    /** Updates {@code held}, and returns whether {@code instruction} is needed. */
    private boolean applyInstruction(MachineInstruction instruction, BitSet held) {
        int[] registers = instruction.registers();
        int width = instruction.resultKind().width;
        boolean isMove = instruction.role() == Role.MOVE;
        if (Operands.isCall(instruction) || Operands.overwrites(instruction, accumulator, 1)) {
            if (isMove && held.get(toBit(registers[1], width))) {
                return false;
            }
            held.clear();
            if (isMove) {
                held.set(toBit(registers[1], width));
            }
        } else if (Operands.hasResult(instruction)) {
            // The range starts at the bit of the pair that ends in the destination.
            held.clear(Math.max(0, toBit(registers[0] - 1, 2)), toBit(registers[0] + width, 1));
            if (isMove && registers[1] == accumulator) {
                held.set(toBit(registers[0], width));
            }
        }
        return true;
    }

    private static int toBit(int register, int width) {
        return 2 * register + width - 1;
    }
}
