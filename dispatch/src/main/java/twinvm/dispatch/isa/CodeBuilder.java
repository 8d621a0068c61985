package twinvm.dispatch.isa;

import org.jspecify.annotations.Nullable;

/**
 * Receives one decoded method. The decoder calls {@link #startMethod}; then, for each encoded instruction in order,
 * {@link #startInstruction} and one of the {@code emit} methods.
 *
 * <p>Operands are passed in the order of their words: the sink's, and then those of the sources. The builder fills in
 * the target of a jump and the link slot of a return, and the linker a field offset or table index.
 */
public interface CodeBuilder {
    /**
     * @param localCount the number of local variables or registers, of which the arguments are the first
     * @param codeSize the encoded size in bytes
     */
    void startMethod(int localCount, int codeSize, MethodMetadata metadata);

    /** The slot after the link. It receives a caught exception. */
    int getResultSlot();

    /**
     * @param offset the instruction's position in its method, in the unit of its instruction set
     * @param size the encoded size in bytes, or 0 for an instruction that must not be counted
     */
    void startInstruction(OpcodeDefinition opcode, int offset, int size);

    /** Adds the handler that executes the current instruction. Only the first one for each instruction is counted. */
    InstructionBuilder emit(Handler handler, int... operands);

    /** Adds an uncounted handler ahead of the counted one. */
    InstructionBuilder emitUncounted(Handler handler, int... operands);

    /** Adds a call whose result takes {@code resultSize} slots. The linker selects its handler. */
    InstructionBuilder emitCall(SymbolicReference target, int resultSize);

    /** Adds an exception table entry, by instruction index. {@code end} is exclusive; a null type catches all. */
    void addExceptionHandler(int start, int end, @Nullable String type, int handler);
}
