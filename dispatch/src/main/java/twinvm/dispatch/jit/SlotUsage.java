package twinvm.dispatch.jit;

import java.util.BitSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.isa.Handler;

/** The frame slots that a region uses and writes, and those that may hold a long or a double. */
final class SlotUsage {
    final BitSet used = new BitSet();
    final BitSet written = new BitSet();
    private final BitSet wide = new BitSet();

    SlotUsage(Region region) {
        findWideSlots(region.method);
        for (DecodedInstruction instruction : region.instructions) {
            recordUses(instruction);
        }
        used.or(written);
    }

    /** Scans the whole method, because any slot may hold a value from outside the unit. */
    private void findWideSlots(DecodedMethod method) {
        int argument = method.getMethod().hasAnyFlag(Opcodes.ACC_STATIC) ? 0 : 1;
        for (Type type : Type.getArgumentTypes(method.getMethod().getDescriptor())) {
            wide.set(argument, type.getSize() == 2);
            argument += type.getSize();
        }
        for (DecodedInstruction instruction : method.getInstructions()) {
            boolean isCall = instruction.getHandler().isCall();
            int size = isCall
                    ? instruction.getResultSize()
                    : instruction.getHandler().getTemplate().getResultType().getSize();
            if (size == 2 && instruction.getResultSlot() >= 0) {
                wide.set(instruction.getResultSlot());
            }
        }
        for (int before = -1; before != wide.cardinality(); ) {
            before = wide.cardinality();
            for (DecodedInstruction instruction : method.getInstructions()) {
                int[] from = getShuffleSources(instruction);
                for (int i = 0; i < from.length; i++) {
                    wide.set(
                            getShuffleBase(instruction) + i,
                            wide.get(getShuffleBase(instruction) + i) || wide.get(from[i]));
                }
            }
        }
    }

    private void recordUses(DecodedInstruction instruction) {
        Handler handler = instruction.getHandler();
        for (int i = 0; i < handler.getTemplate().getParameterCount(); i++) {
            if (instruction.getParameterSlot(i) >= 0) {
                used.set(instruction.getParameterSlot(i));
            }
        }
        for (int i = 0; i < instruction.getArgumentCount(); i++) {
            used.set(instruction.getArgumentSlot(i));
        }
        if (instruction.getResultSlot() >= 0) {
            written.set(instruction.getResultSlot());
        }
        int[] from = getShuffleSources(instruction);
        for (int i = 0; i < from.length; i++) {
            used.set(from[i]);
            written.set(getShuffleBase(instruction) + i);
        }
    }

    static int getShuffleBase(DecodedInstruction instruction) {
        return instruction.getStackTop() - instruction.getHandler().getPopCount();
    }

    /** For each slot that a shuffle writes, the slot that it copies. Empty for an unreachable instruction. */
    static int[] getShuffleSources(DecodedInstruction instruction) {
        Handler.Shuffle shuffle = instruction.getHandler().getShuffle();
        int[] from = new int
                [shuffle == null || instruction.getStackTop() == 0
                        ? 0
                        : shuffle.after().length()];
        for (int i = 0; shuffle != null && i < from.length; i++) {
            from[i] = getShuffleBase(instruction)
                    + shuffle.before().indexOf(shuffle.after().charAt(i));
        }
        return from;
    }

    boolean hasWideSlots() {
        return !wide.isEmpty();
    }

    /** The type of the slot's host local. */
    Type getType(int slot) {
        return wide.get(slot) ? Type.LONG_TYPE : Type.INT_TYPE;
    }
}
