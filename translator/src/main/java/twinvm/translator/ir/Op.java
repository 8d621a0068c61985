package twinvm.translator.ir;

/**
 * What an instruction does. The comments give the operands in order, and the other fields of {@link SsaInstruction}
 * that apply.
 */
public enum Op {
    /** {@code literal} is the parameter's local variable slot, and {@code symbol} its type. */
    PARAMETER,
    /** A number or null; {@code literal} holds its bits, sign-extended. */
    CONSTANT,
    COPY,
    /** One operand for each predecessor of the block. */
    PHI,
    /** Emits no code: records that the local variable in slot {@code literal} now holds the operand. */
    BIND,
    /**
     * Emits no code: keeps its operands reachable while the preceding instruction runs, or at the start of the block if
     * there is none. See {@link KeepAlive}.
     */
    KEEP_ALIVE,
    /** The caught exception; the first instruction of a handler block. */
    CATCH,
    /** Applies {@code operator} to one operand of {@code operandKind}. */
    UNARY,
    /** Applies {@code operator} to two operands of {@code operandKind}. A shift distance is always an int. */
    BINARY,
    /** A binary int operation whose second operand is the immediate {@code literal}. */
    LITERAL,
    /** Loads {@code symbol}: a string, class, method type or method handle. */
    POOL_CONSTANT,
    /** Checks the operand against the type in {@code symbol}, and yields it. */
    CAST,
    INSTANCE_OF,
    NEW,
    /** length. */
    NEW_ARRAY,
    /** One length for each dimension; only if {@link TargetInfo#hasMultiNewArray()}. */
    NEW_MULTI_ARRAY,
    /** A new array whose elements are the operands. */
    FILLED_ARRAY,
    /** Fills the operand from the table of constants in {@code detail}. */
    FILL_ARRAY,
    ARRAY_LENGTH,
    /** array, index. {@code operandKind} is that of an element. */
    ARRAY_LOAD,
    /** value, array, index. {@code operandKind} is that of an element. */
    ARRAY_STORE,
    /** object, unless the field is static. {@code operandKind} is that of the field. */
    FIELD_LOAD,
    /** value, then object unless the field is static. {@code operandKind} is that of the field. */
    FIELD_STORE,
    /** The receiver, if any, then the arguments. {@code detail} is a {@link CallKind}. */
    INVOKE,
    MONITOR_ENTER,
    MONITOR_EXIT,

    // The terminators.
    GOTO,
    /** Takes successor 1 if the {@link BranchCondition} in {@code detail} holds, else successor 0. */
    IF,
    /** Successor 0 is the default. */
    SWITCH,
    /** Successor 0 starts with the guarded instruction; the others are its handlers. */
    TRY,
    /** A value of {@code operandKind}, unless that is void. */
    RETURN,
    THROW;

    public boolean isTerminator() {
        return ordinal() >= GOTO.ordinal();
    }

    public boolean isMonitor() {
        return this == MONITOR_ENTER || this == MONITOR_EXIT;
    }
}
