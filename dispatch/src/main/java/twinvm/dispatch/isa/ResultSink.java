package twinvm.dispatch.isa;

import org.objectweb.asm.Type;

/** The location that receives an operation's result: the counterpart of an {@link OperandSource}. */
public interface ResultSink {
    /** The name in a handler's text, such as the {@code push} of {@code addInt(pop,pop):push}. */
    String getName();

    /** The operand words that name the location. They precede those of the sources. */
    default int countWords() {
        return 0;
    }

    /** The slots that a result of {@code type} adds to the operand stack. */
    default int countPushedSlots(Type type) {
        return 0;
    }

    /** Whether storing the result counts as a frame write. */
    boolean isFrameWrite();

    /** The slot that receives the result of {@code instruction}, or {@link InstructionOperands#NO_SLOT}. */
    int findSlot(InstructionOperands instruction);

    /**
     * Generates the loop's code that stores a result of {@code type}.
     *
     * @param emitResult generates the code that leaves the result on the host's operand stack
     * @param endsCase whether no further handler follows in the same case
     */
    void emitStore(CaseContext context, Type type, Runnable emitResult, boolean endsCase);

    /** The same store as a Java statement, without its semicolon. */
    String formatStore(String typeName, String expression);
}
