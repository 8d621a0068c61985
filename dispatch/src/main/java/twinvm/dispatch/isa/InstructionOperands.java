package twinvm.dispatch.isa;

/** The operands of one decoded instruction. Slots are relative to the frame pointer. */
public interface InstructionOperands {
    /** The slot of an operand that is not in the frame, or of a result that does not exist. */
    int NO_SLOT = -1;

    Handler getHandler();

    /** The operand word at index {@code word}. */
    int getOperand(int word);

    /** The first slot above the link and the operand stack, before the instruction. */
    int getStackTop();

    /** The number of slots in the argument list. */
    int getArgumentCount();

    /** The slot that holds the argument at index {@code argument} before the instruction. */
    int getArgumentSlot(int argument);

    /** The slot at which a callee's frame starts. */
    int getCalleeBase();

    /** The slot that receives the result, or {@link #NO_SLOT}. */
    int getResultSlot();
}
