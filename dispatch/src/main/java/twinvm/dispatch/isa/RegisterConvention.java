package twinvm.dispatch.isa;

import static twinvm.dispatch.codegen.LoopAssembler.PC;
import static twinvm.dispatch.codegen.LoopAssembler.STACK;
import static twinvm.dispatch.codegen.LoopAssembler.WORDS;

import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;

/**
 * A call lists the registers that hold its arguments. They are copied to the slots after the caller's link, where the
 * callee's frame starts and its result arrives. The list is {@code | count | callee base | slot ... |}, and the loop's
 * base is the frame pointer.
 */
public class RegisterConvention implements CallingConvention {
    private static final int HEADER_WORDS = 2;

    /** Exceeds the length of any list. */
    private static final int COUNT_MASK = 0xFFF;

    @Override
    public int countStackSlots(int size) {
        return 0;
    }

    @Override
    public int getListLength(int argumentCount) {
        return HEADER_WORDS + argumentCount;
    }

    @Override
    public void encodeList(InstructionOperands instruction, int[] words, int address) {
        words[address] = instruction.getArgumentCount();
        words[address + 1] = instruction.getCalleeBase();
        for (int i = 0; i < instruction.getArgumentCount(); i++) {
            words[address + HEADER_WORDS + i] = instruction.getArgumentSlot(i);
        }
    }

    @Override
    public int getFramePointerLocal() {
        return LoopAssembler.BASE;
    }

    @Override
    public int computeBase(int fp, int stackTop) {
        return fp;
    }

    @Override
    public void emitFirstArgumentAddress(LoopAssembler code, int listDistance) {
        code.loadSlotAddress(listDistance + HEADER_WORDS);
    }

    @Override
    public void emitPassArguments(LoopAssembler code, int listDistance) {
        code.loadObject(WORDS);
        code.loadSum(PC, listDistance);
        code.loadObject(STACK);
        code.loadInt(code.framePointer);
        code.callStatic(RegisterConvention.class, "copyArguments", "([II[JI)I");
    }

    @Override
    public void emitAddressAfterList(LoopAssembler code, int listDistance) {
        code.loadSum(PC, listDistance + getListLength(0));
        code.loadWord(listDistance);
        code.add(Type.INT_TYPE);
    }

    /**
     * Called by the loop. Copies the registers of the list at {@code words[list]}, and returns the callee's frame
     * pointer. The first three copies are unrolled, because the host JIT gives any loop a costly preamble.
     */
    public static int copyArguments(int[] words, int list, long[] stack, int fp) {
        int count = words[list];
        int base = fp + words[list + 1];
        if (count > 0) {
            stack[base] = stack[fp + words[list + 2]];
            if (count > 1) {
                stack[base + 1] = stack[fp + words[list + 3]];
                if (count > 2) {
                    stack[base + 2] = stack[fp + words[list + 4]];
                    // The mask keeps the host JIT from treating this as a counted loop.
                    for (int i = 3; i < count; i = (i + 1) & COUNT_MASK) {
                        stack[base + i] = stack[fp + words[list + 2 + i]];
                    }
                }
            }
        }
        return base;
    }
}
