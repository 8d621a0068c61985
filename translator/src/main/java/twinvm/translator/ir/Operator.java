package twinvm.translator.ir;

/**
 * The arithmetic of a {@link Op#UNARY}, {@link Op#BINARY} or {@link Op#LITERAL} instruction, with the semantics that
 * JVMS §6.5 gives it for the instruction's {@link SsaInstruction#operandKind}.
 */
public enum Operator {
    /** Of every other instruction. */
    NONE,
    ADD,
    SUB,
    /** {@code literal - operand}; only with {@link Op#LITERAL}. */
    REVERSE_SUB,
    MUL,
    DIV,
    REM,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    USHR,
    /** Compares two longs, giving -1, 0 or 1. */
    CMP,
    /** Compares two floating-point values, giving -1 if either is NaN. */
    CMPL,
    /** Compares two floating-point values, giving 1 if either is NaN. */
    CMPG,
    NEG,
    NOT,
    TO_INT,
    TO_LONG,
    TO_FLOAT,
    TO_DOUBLE,
    TO_BYTE,
    TO_CHAR,
    TO_SHORT;

    public boolean isAdditive() {
        return this == ADD || this == SUB;
    }

    public boolean isShift() {
        return this == SHL || this == SHR || this == USHR;
    }

    public boolean isComparison() {
        return this == CMP || this == CMPL || this == CMPG;
    }
}
