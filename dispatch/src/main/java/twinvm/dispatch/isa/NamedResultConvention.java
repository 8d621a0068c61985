package twinvm.dispatch.isa;

import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.runtime.threads.FrameCursor;

/**
 * A register convention in which a call also names the register for its result. The list is {@code | count | callee base
 * | slot ... | result slot |}, so a return finds that slot in the word before its return address.
 */
public final class NamedResultConvention extends RegisterConvention {
    @Override
    public int getListLength(int argumentCount) {
        return super.getListLength(argumentCount) + 1;
    }

    /** Every return stores a result. That of a void method goes to the callee's own frame. */
    @Override
    public void encodeList(InstructionOperands instruction, int[] words, int address) {
        super.encodeList(instruction, words, address);
        int slot = instruction.getResultSlot();
        words[address + getListLength(instruction.getArgumentCount()) - 1] =
                slot == InstructionOperands.NO_SLOT ? instruction.getCalleeBase() : slot;
    }

    @Override
    public void storeResult(long[] stack, int[] words, int calleeFp, long link, long result) {
        storeInNamedRegister(stack, words, calleeFp, link, result);
    }

    @Override
    public void emitResultStore(LoopAssembler code, int result, int link) {
        code.loadObject(LoopAssembler.STACK);
        code.loadObject(LoopAssembler.WORDS);
        code.loadInt(code.framePointer);
        code.load(link, Type.LONG_TYPE);
        code.load(result, Type.LONG_TYPE);
        code.callStatic(NamedResultConvention.class, "storeInNamedRegister", "([J[IIJJ)V");
    }

    /** Called by the loop. The VM and compiled code have no call in {@code words}, and read the callee's first slot. */
    public static void storeInNamedRegister(long[] stack, int[] words, int calleeFp, long link, long result) {
        int returnAddress = FrameCursor.unpackPc(link);
        int slot = returnAddress > LAST_RESERVED_ADDRESS
                ? FrameCursor.unpackFp(link) + words[returnAddress - 1]
                : calleeFp;
        stack[slot] = result;
    }
}
