package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;

/** The instructions of blocks in their final order, without bindings and with a jump wherever a block needs one. */
public final class LinearCode {
    public final List<MachineBlock> blocks;
    private final List<MachineInstruction> instructions = new ArrayList<>();
    private final List<List<MachineBlock>> targets = new ArrayList<>();
    private final BitSet negated = new BitSet();
    private final int[] blockStarts;
    private final boolean switchFallsThrough;

    /** Renumbers {@code blocks}, which invalidates any earlier instance that has them. */
    public LinearCode(List<MachineBlock> blocks) {
        this(blocks, true);
    }

    /** Without {@code switchFallsThrough}, a switch encodes its default target, which then need not follow it. */
    public LinearCode(List<MachineBlock> blocks, boolean switchFallsThrough) {
        this.switchFallsThrough = switchFallsThrough;
        this.blocks = blocks;
        blockStarts = new int[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            MachineBlock block = blocks.get(i);
            block.index = i;
            blockStarts[i] = size();
            for (MachineInstruction instruction : block.instructions) {
                if (!instruction.isBinding()) {
                    add(instruction, List.of());
                }
            }
            if (!block.successors.isEmpty()) {
                addBranches(block, i + 1 < blocks.size() ? blocks.get(i + 1) : null);
            }
        }
        blockStarts[blocks.size()] = size();
    }

    private void addBranches(MachineBlock block, @Nullable MachineBlock next) {
        MachineBlock fallThrough = block.successors.get(0);
        if (block.branch != null && block.isIf()) {
            MachineBlock taken = block.successors.get(1);
            if (taken == next || (fallThrough != next && block.fallThroughProbability > 0.5)) {
                negated.set(size());
                taken = fallThrough;
                fallThrough = block.successors.get(1);
            }
            add(block.branch, List.of(taken));
        } else if (block.branch != null) {
            add(block.branch, block.successors);
            fallThrough = switchFallsThrough ? fallThrough : null;
        }
        if (fallThrough != null && fallThrough != next) {
            add(
                    new MachineInstruction(MachineInstruction.Role.GOTO, Kind.VOID, block.terminator),
                    List.of(fallThrough));
        }
    }

    private void add(MachineInstruction instruction, List<MachineBlock> targetBlocks) {
        instructions.add(instruction);
        targets.add(targetBlocks);
    }

    public int size() {
        return instructions.size();
    }

    public MachineInstruction get(int index) {
        return instructions.get(index);
    }

    /** The target of a jump, or the successors of a switch, whose default is the first and also follows it. */
    public List<MachineBlock> getTargets(int index) {
        return targets.get(index);
    }

    /** The condition under which the {@code if} at {@code index} jumps to its target. */
    public BranchCondition getCondition(int index) {
        BranchCondition condition = get(index).source().getCondition();
        return negated.get(index) ? condition.negate() : condition;
    }

    /** The index of the block's first instruction. */
    public int getStart(MachineBlock block) {
        return blockStarts[block.index];
    }

    /** The index after the block's last instruction. */
    public int getEnd(MachineBlock block) {
        return blockStarts[block.index + 1];
    }
}
