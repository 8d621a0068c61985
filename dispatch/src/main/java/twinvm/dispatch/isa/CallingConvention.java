package twinvm.dispatch.isa;

import static twinvm.dispatch.codegen.LoopAssembler.STACK;

import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.runtime.threads.FrameCursor;

/**
 * How a machine passes arguments and results, and which pointers into the frame its switch loop keeps. All machines
 * share the frame's outline, and a callee's frame always starts at its arguments:
 *
 * <pre>
 *   | arguments, other locals or registers | link | operand stack, or result and outgoing arguments ... |
 * </pre>
 *
 * <p>An <em>argument list</em> follows an instruction's operand words, and starts with its length in slots. The
 * {@code emit} methods generate parts of the switch loop; their {@code listDistance} is the list's distance from
 * {@code pc}.
 */
public interface CallingConvention {
    /** The return addresses up to this one follow no call: they lead to the VM or to compiled code. */
    int LAST_RESERVED_ADDRESS = FrameCursor.RETURN_TO_VM + 1;

    // Frame layout.

    /** The operand stack slots taken by {@code size} slots of arguments, call result or caught exception. */
    int countStackSlots(int size);

    /** The length in words of a list of {@code argumentCount} slots. */
    int getListLength(int argumentCount);

    /** Writes the argument list of {@code instruction} to {@code words}, from {@code address} on. */
    void encodeList(InstructionOperands instruction, int[] words, int address);

    /**
     * Delivers the result of compiled code to an interpreted caller, as {@link #emitResultStore} does in the loop.
     *
     * @param link the caller's frame pointer and return address, which is an index into {@code words}
     */
    default void storeResult(long[] stack, int[] words, int calleeFp, long link, long result) {
        stack[calleeFp] = result;
    }

    // The loop's state.

    /** The host local of the frame pointer: {@link LoopAssembler#BASE}, or else {@link LoopAssembler#FP}. */
    int getFramePointerLocal();

    /** The value of {@link LoopAssembler#BASE} before an instruction with the given stack top. */
    int computeBase(int fp, int stackTop);

    /** Runs before the switch, and again, to undo that, for the cases that have no {@link #emitCaseBarrier}. */
    default void emitDispatchBarrier(LoopAssembler code) {}

    /** Makes state that changes in most cases opaque to the host JIT, so that it hoists no expression over the switch. */
    default void emitCaseBarrier(LoopAssembler code, int caseNumber) {}

    // Calls and returns in the loop.

    /** Loads the stack array and the index of the first argument, without passing the arguments. */
    void emitFirstArgumentAddress(LoopAssembler code, int listDistance);

    /** Puts the arguments where the callee's frame starts, and loads that index. */
    void emitPassArguments(LoopAssembler code, int listDistance);

    /** Discards the arguments of an instruction that has a list but is not a call. */
    default void emitDiscardArguments(LoopAssembler code, int listDistance) {}

    /** Loads the address that follows the list. */
    void emitAddressAfterList(LoopAssembler code, int listDistance);

    /** Runs when the callee's frame has become current. The parameters are host locals. */
    default void emitCalleeEntry(LoopAssembler code, int callee, int calleeFp) {}

    /** Runs in the case of a return whose result takes {@code resultSize} slots, while the callee's frame is current. */
    default void emitCalleeExit(LoopAssembler code, int resultSize) {}

    /** Delivers the result, while the callee's frame is current. The parameters are host locals of type long. */
    default void emitResultStore(LoopAssembler code, int result, int link) {
        code.loadObject(STACK);
        code.loadInt(code.framePointer);
        code.load(result, Type.LONG_TYPE);
        code.storeSlot(Type.LONG_TYPE);
    }
}
