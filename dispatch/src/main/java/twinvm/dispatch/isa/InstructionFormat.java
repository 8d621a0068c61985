package twinvm.dispatch.isa;

/**
 * The encoding of an opcode's operands.
 *
 * @param name the name that the opcode reference shows, such as {@code 22b}
 * @param layout the fields of the encoding, in order
 * @param size the encoded size in bytes, opcode included, or {@link #VARIABLE_SIZE}
 */
public record InstructionFormat(String name, String layout, int size) {
    /** The size of a format whose length depends on its operands. */
    public static final int VARIABLE_SIZE = 0;
}
