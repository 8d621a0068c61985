package twinvm.regvm.bytecoded;

/** A field of an instruction, and its letter in a row's layout. It takes one byte, or 2 or 4 after a prefix. */
public enum OperandField {
    /** A register that is written. */
    DESTINATION('d', "register"),
    /** A register that is read. */
    SOURCE('s', "register"),
    /** A register that is read and then written. */
    SOURCE_AND_DESTINATION('u', "register"),
    /** The implicit register is written. It takes no byte. */
    IMPLICIT_DESTINATION('D', ""),
    /** The implicit register is read. It takes no byte. */
    IMPLICIT_SOURCE('S', ""),
    /** The accumulator is written. It takes no byte. */
    ACCUMULATOR_DESTINATION('A', ""),
    /** The accumulator is read. It takes no byte. */
    ACCUMULATOR_SOURCE('B', ""),
    /** The register that the opcode implies is written. It takes no byte. */
    SHORT_DESTINATION('w', ""),
    /** The register that the opcode implies is read. It takes no byte. */
    SHORT_SOURCE('r', ""),
    /** A signed number. */
    LITERAL('l', "literal"),
    /** A signed number of 2 bytes, whatever the prefix. */
    LITERAL_16('h', "literal:16"),
    /** A signed number of 4 bytes. */
    LITERAL_32('i', "literal:32"),
    /** A signed number of 8 bytes. */
    LITERAL_64('j', "literal:64"),
    /** An entry of the method's constant pool. */
    POOL_INDEX('p', "index"),
    /** The signed distance from the start of the instruction to its target. */
    TARGET('t', "offset"),
    /** The offset, among the tables, of a switch table for consecutive keys. */
    DENSE_TABLE('x', "table"),
    /** The offset of a switch table that lists its keys. */
    SPARSE_TABLE('y', "table"),
    /** The offset of array elements. */
    ARRAY_TABLE('z', "table"),
    /** One register for each argument of the pool entry, which precedes it. A pair is named by its first. */
    ARGUMENTS('a', "register..."),
    /** A count, and that many registers. */
    COUNTED_ARGUMENTS('n', "count register...");

    private final char letter;

    /** Its name in the opcode reference. */
    final String text;

    OperandField(char letter, String text) {
        this.letter = letter;
        this.text = text;
    }

    static OperandField of(char letter) {
        for (OperandField field : values()) {
            if (field.letter == letter) {
                return field;
            }
        }
        throw new IllegalArgumentException("no operand field has the letter " + letter);
    }

    /** The size in bytes when a prefix sets the size of an operand to {@code scale}. For a list, that of one element. */
    int getSize(int scale) {
        return switch (this) {
            case IMPLICIT_DESTINATION, IMPLICIT_SOURCE -> 0;
            case ACCUMULATOR_DESTINATION, ACCUMULATOR_SOURCE, SHORT_DESTINATION, SHORT_SOURCE -> 0;
            case LITERAL_16 -> Short.BYTES;
            case LITERAL_32 -> Integer.BYTES;
            case LITERAL_64 -> Long.BYTES;
            default -> scale;
        };
    }

    boolean isLiteral() {
        return this == LITERAL || this == LITERAL_16 || this == LITERAL_32 || this == LITERAL_64;
    }

    boolean isSigned() {
        return isLiteral() || this == TARGET;
    }

    boolean isList() {
        return this == ARGUMENTS || this == COUNTED_ARGUMENTS;
    }
}
