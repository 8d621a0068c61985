package twinvm.dispatch.operations;

/**
 * What an instruction computes, wherever its operands are. Each constant is defined by the one method that is annotated
 * with it, and used by rows of the opcode tables, so its usages lead from either to the other.
 *
 * <p>The tables name these constants rather than method references, each of which the host would link at start-up.
 */
public enum Operation {
    // MoveOperations
    MOVE,
    MOVE_WIDE,
    SHUFFLE,

    // ConstantOperations
    LOAD_CONSTANT,
    LOAD_CONSTANT_WIDE,
    LOAD_CONSTANT_OBJECT,

    // ArithmeticOperations
    ADD_INT,
    SUBTRACT_INT,
    SUBTRACT_FROM_INT,
    MULTIPLY_INT,
    MULTIPLY_ADD_INT,
    DIVIDE_INT,
    REMAINDER_INT,
    NEGATE_INT,
    NOT_INT,
    AND_INT,
    OR_INT,
    XOR_INT,
    SHIFT_LEFT_INT,
    SHIFT_RIGHT_INT,
    SHIFT_RIGHT_UNSIGNED_INT,
    INT_TO_LONG,
    INT_TO_FLOAT,
    INT_TO_DOUBLE,
    INT_TO_BYTE,
    INT_TO_CHAR,
    INT_TO_SHORT,
    ADD_LONG,
    SUBTRACT_LONG,
    MULTIPLY_LONG,
    DIVIDE_LONG,
    REMAINDER_LONG,
    NEGATE_LONG,
    NOT_LONG,
    AND_LONG,
    OR_LONG,
    XOR_LONG,
    SHIFT_LEFT_LONG,
    SHIFT_RIGHT_LONG,
    SHIFT_RIGHT_UNSIGNED_LONG,
    COMPARE_LONG,
    LONG_TO_INT,
    LONG_TO_FLOAT,
    LONG_TO_DOUBLE,
    ADD_FLOAT,
    SUBTRACT_FLOAT,
    MULTIPLY_FLOAT,
    DIVIDE_FLOAT,
    REMAINDER_FLOAT,
    NEGATE_FLOAT,
    COMPARE_FLOAT_NAN_LESS,
    COMPARE_FLOAT_NAN_GREATER,
    FLOAT_TO_INT,
    FLOAT_TO_LONG,
    FLOAT_TO_DOUBLE,
    ADD_DOUBLE,
    SUBTRACT_DOUBLE,
    MULTIPLY_DOUBLE,
    DIVIDE_DOUBLE,
    REMAINDER_DOUBLE,
    NEGATE_DOUBLE,
    COMPARE_DOUBLE_NAN_LESS,
    COMPARE_DOUBLE_NAN_GREATER,
    DOUBLE_TO_INT,
    DOUBLE_TO_LONG,
    DOUBLE_TO_FLOAT,

    // BranchOperations
    JUMP_ALWAYS,
    IS_EQUAL,
    IS_NOT_EQUAL,
    IS_LESS,
    IS_GREATER_OR_EQUAL,
    IS_GREATER,
    IS_LESS_OR_EQUAL,
    IS_ZERO,
    IS_NOT_ZERO,
    IS_NEGATIVE,
    IS_NOT_NEGATIVE,
    IS_POSITIVE,
    IS_NOT_POSITIVE,
    SELECT_CASE,

    // AccessOperations
    GET_FIELD,
    GET_FIELD_WIDE,
    PUT_FIELD,
    PUT_FIELD_WIDE,
    PUT_FIELD_REFERENCE,
    GET_STATIC,
    GET_STATIC_WIDE,
    PUT_STATIC,
    PUT_STATIC_WIDE,
    PUT_STATIC_REFERENCE,
    FILL_ARRAY,
    GET_ARRAY_LENGTH,
    GET_ELEMENT,
    GET_ELEMENT_WIDE,
    GET_ELEMENT_BYTE,
    GET_ELEMENT_CHAR,
    GET_ELEMENT_SHORT,
    PUT_ELEMENT,
    PUT_ELEMENT_WIDE,
    PUT_ELEMENT_BYTE,
    PUT_ELEMENT_CHAR,
    PUT_ELEMENT_REFERENCE,

    // CallOperations
    CALL_STATIC,
    CALL_DIRECT,
    CALL_VIRTUAL,
    CALL_INTERFACE,
    CALL_COMPUTED,
    RUN_NATIVE,
    RETURN_VOID,
    RETURN_VALUE,
    RETURN_WIDE,

    // ObjectOperations
    NOP,
    NEW_INSTANCE,
    NEW_ARRAY,
    NEW_MULTI_ARRAY,
    NEW_FILLED_ARRAY,
    IS_INSTANCE,
    CHECK_CAST,
    ENTER_MONITOR,
    EXIT_MONITOR,
    ENTER_CLASS_MONITOR,
    EXIT_METHOD_MONITOR,
    THROW_EXCEPTION;

    /** The bytecode of the method that {@link Implements} this operation. */
    public OperationTemplate getTemplate() {
        OperationTemplate template = TemplateReader.TEMPLATES.get(name());
        if (template == null) {
            throw new IllegalStateException("no method implements " + this);
        }
        return template;
    }
}
