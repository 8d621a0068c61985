package twinvm.dispatch.isa;

import org.objectweb.asm.Type;

/**
 * The location of one of an operation's operands. The switch loop, the template JIT, the counters and the printed loop
 * all derive their accesses from it. {@link StandardSource} has those that machines share.
 *
 * <p>{@code index} is the operand's {@linkplain Handler#getOperandIndex index} in its handler.
 */
public interface OperandSource {
    /** The name in a handler's text, such as the {@code pop} of {@code addInt(pop,pop):push}. */
    String getName();

    /** The operand words that a value of {@code type} takes in the decoded instruction. */
    default int countWords(Type type) {
        return 0;
    }

    /** The slots that a value of {@code type} removes from the operand stack. */
    default int countPoppedSlots(Type type) {
        return 0;
    }

    /** Whether loading the operand counts as a frame read. */
    boolean isFrameRead();

    /** The slot that holds the operand before {@code instruction}, or {@link InstructionOperands#NO_SLOT}. */
    int findSlot(InstructionOperands instruction, int index);

    /** Generates the loop's code that loads the operand onto the host's operand stack. */
    void emitLoad(CaseContext context, int index, Type type);

    /** The same load as a Java expression. {@code typeName} is {@code Int}, {@code Long} and so on. */
    String formatLoad(int index, String typeName);
}
