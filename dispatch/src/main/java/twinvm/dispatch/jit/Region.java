package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.runtime.classes.GuestMethod;

/**
 * The instructions of one method that are reachable from a start without a jump to before it. A region ends at an
 * instruction that has not run yet and must be linked, at a {@code throw}, and at a size limit. It includes no exception
 * handler.
 */
final class Region {
    /** A switch with more cases is not compiled. */
    private static final int MAX_CASES = 256;

    final DecodedMethod method;
    final List<DecodedInstruction> instructions = new ArrayList<>();

    /** The ordinals of the instructions that were excluded because they were not linked. */
    final BitSet unlinkedExits = new BitSet();

    /** The ordinals of the first instructions that were excluded by the size limit. They become entry points. */
    final BitSet continuations = new BitSet();

    /** The ordinals of the instructions that a jump within the region reaches, and of those that a back edge does. */
    final BitSet jumpTargets = new BitSet();

    final BitSet loopHeaders = new BitSet();

    private final BitSet ordinals = new BitSet();

    Region(TemplateJit jit, DecodedInstruction start, int maxSize) {
        method = start.getMethod();
        List<DecodedInstruction> all = method.getInstructions();
        BitSet worklist = new BitSet();
        worklist.set(start.getOrdinal());
        for (int remainingSize = maxSize; !worklist.isEmpty(); ) {
            DecodedInstruction next = all.get(worklist.nextSetBit(0));
            worklist.clear(next.getOrdinal());
            if (!isReady(jit, next)) {
                unlinkedExits.set(next.getOrdinal());
            } else if (remainingSize <= 0 && canCompile(next)) {
                continuations.set(next.getOrdinal());
            } else if (canCompile(next)) {
                remainingSize -= 1 + next.getTargets().length / 2;
                addInstruction(next, start, worklist);
            }
        }
        for (int ordinal = ordinals.nextSetBit(0); ordinal >= 0; ordinal = ordinals.nextSetBit(ordinal + 1)) {
            instructions.add(all.get(ordinal));
        }
        jumpTargets.and(ordinals);
        loopHeaders.and(ordinals);
    }

    /** A direct call also needs its callee's entry point. */
    private static boolean isReady(TemplateJit jit, DecodedInstruction instruction) {
        return instruction.isLinked()
                && (!CallBinder.isDirect(instruction)
                        || jit.findMethodEntry((GuestMethod) instruction.getConstant()) != null);
    }

    static boolean canCompile(DecodedInstruction instruction) {
        return instruction.getKeys().length <= MAX_CASES
                && instruction.getHandler().getControlFlow() != ControlFlow.THROW;
    }

    private void addInstruction(DecodedInstruction instruction, DecodedInstruction start, BitSet worklist) {
        ordinals.set(instruction.getOrdinal());
        for (DecodedInstruction target : instruction.getTargets()) {
            jumpTargets.set(target.getOrdinal());
            if (target.getOrdinal() <= instruction.getOrdinal()) {
                loopHeaders.set(target.getOrdinal());
            }
            if (target.getOrdinal() > start.getOrdinal() && !contains(target)) {
                worklist.set(target.getOrdinal());
            }
        }
        if (instruction.getHandler().canContinue() && !contains(instruction.getNext())) {
            worklist.set(instruction.getOrdinal() + 1);
        }
    }

    boolean hasLoop() {
        return !loopHeaders.isEmpty();
    }

    /** An upper bound on the number of its jumps and returns. */
    int countEdges() {
        int count = 0;
        for (DecodedInstruction instruction : instructions) {
            count += instruction.getTargets().length
                    + (instruction.getHandler().getControlFlow() == ControlFlow.RETURN ? 1 : 0);
        }
        return count;
    }

    boolean contains(DecodedInstruction instruction) {
        return ordinals.get(instruction.getOrdinal());
    }
}
