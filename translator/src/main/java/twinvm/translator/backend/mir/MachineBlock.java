package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;

/** A basic block of machine instructions. Whether it needs a final {@code goto} depends on the block placed after it. */
public final class MachineBlock implements Comparable<MachineBlock> {
    /** Sorting by it gives the order of the bytecode. */
    public final int sourceOrder;

    public final List<MachineInstruction> instructions = new ArrayList<>();
    /** As in SSA, successor 0 is the fall-through. Empty after a return or a throw. */
    public final List<MachineBlock> successors = new ArrayList<>(2);
    /** An {@code if} or a switch. */
    @Nullable
    public MachineInstruction branch;
    /** The SSA instruction that is the source of a final {@code goto}. */
    public SsaInstruction terminator;

    public double frequency;
    /** The probability of successor 0. */
    public double fallThroughProbability = 1;
    /** The index in the block list that is being processed. */
    public int index;

    public MachineBlock(int sourceOrder, SsaInstruction terminator, double frequency) {
        this.sourceOrder = sourceOrder;
        this.terminator = terminator;
        this.frequency = frequency;
    }

    public boolean isJump() {
        return branch == null && successors.size() == 1;
    }

    public boolean isIf() {
        return branch != null && branch.source().op == Op.IF;
    }

    @Override
    public int compareTo(MachineBlock other) {
        return Integer.compare(sourceOrder, other.sourceOrder);
    }

    /** The blocks, in the same order, that can be reached from the first. */
    static List<MachineBlock> filterReachable(List<MachineBlock> blocks) {
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).index = i;
        }
        boolean[] reached = new boolean[blocks.size()];
        List<MachineBlock> pending = new ArrayList<>();
        pending.add(blocks.get(0));
        while (!pending.isEmpty()) {
            MachineBlock block = pending.removeLast();
            if (!reached[block.index]) {
                reached[block.index] = true;
                pending.addAll(block.successors);
                for (MachineInstruction instruction : block.instructions) {
                    if (instruction.handlers() != null) {
                        Collections.addAll(pending, instruction.handlers().blocks());
                    }
                }
            }
        }
        List<MachineBlock> kept = new ArrayList<>(blocks.size());
        for (MachineBlock block : blocks) {
            if (reached[block.index]) {
                kept.add(block);
            }
        }
        return kept;
    }
}
