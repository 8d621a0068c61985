package twinvm.dispatch.isa;

import static twinvm.dispatch.codegen.LoopAssembler.BASE;
import static twinvm.dispatch.codegen.LoopAssembler.PC;
import static twinvm.dispatch.codegen.LoopAssembler.STACK;

import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.runtime.classes.GuestMethod;

/**
 * The arguments are the top slots of the operand stack. They become the callee's first locals without being copied,
 * and the result replaces them. The list is {@code | count |}, and the loop's base is the stack pointer.
 */
public final class StackConvention implements CallingConvention {
    private static final int SP = BASE;

    @Override
    public int countStackSlots(int size) {
        return size;
    }

    @Override
    public int getListLength(int argumentCount) {
        return 1;
    }

    @Override
    public void encodeList(InstructionOperands instruction, int[] words, int address) {
        words[address] = instruction.getArgumentCount();
    }

    @Override
    public int getFramePointerLocal() {
        return LoopAssembler.FP;
    }

    @Override
    public int computeBase(int fp, int stackTop) {
        return fp + stackTop - 1;
    }

    /** {@code sp} has no spare bits for a mask, so the dispatcher XORs it with the case number and the case undoes that. */
    @Override
    public void emitDispatchBarrier(LoopAssembler code) {
        code.loadInt(LoopAssembler.CASE_NUMBER);
        emitXorIntoSp(code);
    }

    @Override
    public void emitCaseBarrier(LoopAssembler code, int caseNumber) {
        code.iconst(caseNumber);
        emitXorIntoSp(code);
    }

    private static void emitXorIntoSp(LoopAssembler code) {
        code.loadInt(SP);
        code.xor(Type.INT_TYPE);
        code.storeInt(SP);
    }

    @Override
    public void emitFirstArgumentAddress(LoopAssembler code, int listDistance) {
        code.loadObject(STACK);
        emitPassArguments(code, listDistance);
    }

    /** {@code sp + 1 - count} */
    @Override
    public void emitPassArguments(LoopAssembler code, int listDistance) {
        code.loadSum(SP, 1);
        code.loadWord(listDistance);
        code.sub(Type.INT_TYPE);
    }

    /** {@code sp -= count} */
    @Override
    public void emitDiscardArguments(LoopAssembler code, int listDistance) {
        code.loadInt(SP);
        code.loadWord(listDistance);
        code.sub(Type.INT_TYPE);
        code.storeInt(SP);
    }

    @Override
    public void emitAddressAfterList(LoopAssembler code, int listDistance) {
        code.loadSum(PC, listDistance + 1);
    }

    /** {@code sp = calleeFp + callee.linkSlot}: the operand stack is empty. */
    @Override
    public void emitCalleeEntry(LoopAssembler code, int callee, int calleeFp) {
        code.loadInt(calleeFp);
        code.loadObject(callee);
        code.getField(GuestMethod.class, "linkSlot", "I");
        code.add(Type.INT_TYPE);
        code.storeInt(SP);
    }

    /** The first half of {@code sp = resultSize - 1 + fp}, which the host would hoist if several cases computed it. */
    @Override
    public void emitCalleeExit(LoopAssembler code, int resultSize) {
        code.iconst(resultSize - 1);
        code.storeInt(SP);
    }

    /** The result becomes the top of the caller's operand stack. */
    @Override
    public void emitResultStore(LoopAssembler code, int result, int link) {
        CallingConvention.super.emitResultStore(code, result, link);
        code.loadInt(SP);
        code.loadInt(code.framePointer);
        code.add(Type.INT_TYPE);
        code.storeInt(SP);
    }
}
