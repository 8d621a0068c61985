package twinvm.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block: phis, then instructions of which the last is a terminator. At most one edge joins two blocks. The
 * iterator skips the phis, and allows the current instruction to be moved or removed.
 */
public final class SsaBlock implements Iterable<SsaInstruction> {
    /** Unique in the method. */
    public final int id;
    /** The index of the block's first bytecode instruction; sorting by it restores the source order. */
    public final int sourceOrder;

    public final List<SsaBlock> predecessors = new ArrayList<>(2);
    public final List<SsaBlock> successors = new ArrayList<>(2);
    public final List<SsaInstruction> phis = new ArrayList<>(0);
    /** The index in {@link SsaMethod#getBlocks()}. */
    public int index;

    private @Nullable SsaInstruction first;
    private @Nullable SsaInstruction last;

    SsaBlock(int id, int sourceOrder) {
        this.id = id;
        this.sourceOrder = sourceOrder;
    }

    public SsaInstruction getFirst() {
        return requireNonNull(first);
    }

    public SsaInstruction getTerminator() {
        return requireNonNull(last);
    }

    public boolean isHandler() {
        return getFirst().op == Op.CATCH;
    }

    /** Whether the terminator is the only instruction, phis aside. */
    public boolean hasOnlyTerminator() {
        return first == last;
    }

    /** Whether only constants precede the terminator, phis aside. */
    public boolean hasOnlyConstants() {
        SsaInstruction current = getFirst();
        while (current.isConstant()) {
            current = requireNonNull(current.next);
        }
        return current == last;
    }

    /** Adds a phi, or appends any other instruction. */
    public SsaInstruction add(SsaInstruction instruction) {
        if (instruction.op == Op.PHI) {
            instruction.block = this;
            phis.add(instruction);
        } else {
            link(instruction, null);
        }
        return instruction;
    }

    /**
     * Inserts {@code instruction} as early as possible: after a catch, and before the guard of a guarded instruction.
     */
    public void addFirst(SsaInstruction instruction) {
        if (isHandler()) {
            getFirst().insertAfter(instruction);
        } else {
            getFirst().insertBefore(instruction);
        }
    }

    void link(SsaInstruction instruction, @Nullable SsaInstruction before) {
        if (instruction.block != null) {
            instruction.block.unlink(instruction);
        }
        SsaInstruction after = before == null ? last : before.previous;
        instruction.block = this;
        linkNeighbors(after, instruction);
        linkNeighbors(instruction, before);
    }

    void unlink(SsaInstruction instruction) {
        if (instruction.op == Op.PHI) {
            phis.remove(phis.lastIndexOf(instruction));
        } else {
            linkNeighbors(instruction.previous, instruction.next);
        }
        instruction.block = null;
    }

    private void linkNeighbors(@Nullable SsaInstruction left, @Nullable SsaInstruction right) {
        if (left == null) {
            first = right;
        } else {
            left.next = right;
        }
        if (right == null) {
            last = left;
        } else {
            right.previous = left;
        }
    }

    /** Adds an edge. The caller adds the phi inputs of {@code target}. */
    public void addSuccessor(SsaBlock target) {
        successors.add(target);
        target.predecessors.add(this);
    }

    /** The input of each phi on the edge from the predecessor at index {@code edge}. */
    public List<SsaInstruction> getPhiInputs(int edge) {
        List<SsaInstruction> inputs = new ArrayList<>(phis.size());
        for (SsaInstruction phi : phis) {
            inputs.add(phi.getOperand(edge));
        }
        return inputs;
    }

    /** Whether each phi has the same input from the predecessors {@code a} and {@code b}. */
    public boolean hasSamePhiInputs(SsaBlock a, SsaBlock b) {
        for (SsaInstruction phi : phis) {
            if (!phi.getOperand(predecessors.indexOf(a)).isSameValueAs(phi.getOperand(predecessors.indexOf(b)))) {
                return false;
            }
        }
        return true;
    }

    /** Appends to each phi its input for the most recently added edge. */
    public void addPhiInputs(List<SsaInstruction> inputs) {
        for (int i = 0; i < inputs.size(); i++) {
            phis.get(i).addOperand(inputs.get(i));
        }
    }

    /** Removes the edge from {@code predecessor}, with its phi operands. */
    public void removePredecessor(SsaBlock predecessor) {
        int predecessorIndex = predecessors.lastIndexOf(predecessor);
        predecessors.remove(predecessorIndex);
        for (SsaInstruction phi : phis) {
            phi.removeOperand(predecessorIndex);
        }
    }

    /** Replaces the successor {@code from} by {@code to}. The caller adds the phi inputs of {@code to}. */
    public void redirectEdge(SsaBlock from, SsaBlock to) {
        from.removePredecessor(this);
        successors.set(successors.indexOf(from), to);
        to.predecessors.add(this);
    }

    /** Turns the terminator into a jump to one of its successors. */
    public void keepOnlySuccessor(SsaBlock kept) {
        for (SsaBlock successor : successors) {
            if (successor != kept) {
                successor.removePredecessor(this);
            }
        }
        successors.clear();
        successors.add(kept);
        getTerminator().clearOperands();
        getTerminator().changeOperation(Op.GOTO, null);
    }

    /** Moves all outgoing edges of {@code other} to this block. */
    public void takeSuccessorsOf(SsaBlock other) {
        successors.clear();
        for (SsaBlock successor : other.successors) {
            successors.add(successor);
            successor.predecessors.set(successor.predecessors.indexOf(other), this);
        }
        other.successors.clear();
    }

    @Override
    public Iterator<SsaInstruction> iterator() {
        return new Iterator<>() {
            private @Nullable SsaInstruction upcoming = first;

            @Override
            public boolean hasNext() {
                while (upcoming != null && upcoming.isRemoved()) {
                    upcoming = upcoming.next;
                }
                return upcoming != null;
            }

            @Override
            public SsaInstruction next() {
                SsaInstruction current = requireNonNull(upcoming);
                upcoming = current.next;
                return current;
            }
        };
    }

    @Override
    public String toString() {
        return "B" + id;
    }
}
