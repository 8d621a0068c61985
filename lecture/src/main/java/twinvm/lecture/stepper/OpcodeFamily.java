package twinvm.lecture.stepper;

import java.util.List;
import java.util.Objects;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.OpcodeDefinition;

/**
 * A group of opcodes, of any machine, that share two messages: {@code help.KEY} explains the opcode, and
 * {@code step.KEY} describes one execution.
 */
enum OpcodeFamily {
    NOP("nop"),
    WIDE("wide"),
    CONSTANT("constant"),
    POOL_CONSTANT("poolConstant"),
    LOAD("load", "value"),
    STORE("store", "value"),
    MOVE("move", "value"),
    MOVE_RESULT("moveResult"),
    MOVE_EXCEPTION("moveException"),
    POP("pop"),
    DUPLICATE("duplicate"),
    DUPLICATE_BELOW("duplicateBelow"),
    SWAP("swap", "a", "b"),
    BINARY("binary", "a", "b"),
    REVERSE_SUBTRACT("reverseSubtract", "b"),
    MULTIPLY_ADD("multiplyAdd", "a", "b", "c"),
    UNARY("unary", "a"),
    INCREMENT("increment", "a"),
    CONVERT("convert", "a"),
    COMPARE("compare", "a", "b"),
    BRANCH("branch", "a", "b"),
    BRANCH_ZERO("branchZero", "a"),
    BRANCH_NULL("branchNull", "a"),
    GOTO("goto"),
    JUMP_TO_SUBROUTINE("jumpToSubroutine"),
    RETURN_FROM_SUBROUTINE("returnFromSubroutine"),
    DENSE_SWITCH("denseSwitch", "a"),
    SPARSE_SWITCH("sparseSwitch", "a"),
    RETURN("return"),
    RETURN_VALUE("returnValue", "value"),
    GET_STATIC("getStatic"),
    PUT_STATIC("putStatic", "value"),
    GET_FIELD("getField", "object"),
    PUT_FIELD("putField", "object", "value"),
    GET_ELEMENT("getElement", "array", "index"),
    PUT_ELEMENT("putElement", "array", "index", "value"),
    ARRAY_LENGTH("arrayLength", "array"),
    FILL_ARRAY("fillArray", "array"),
    CALL_STATIC("callStatic"),
    CALL_DIRECT("callDirect", "object"),
    CALL_VIRTUAL("callVirtual", "object"),
    CALL_INTERFACE("callInterface", "object"),
    CALL_DYNAMIC("callDynamic"),
    CALL_HANDLE("callHandle", "object"),
    NEW("new"),
    NEW_ARRAY("newArray", "a"),
    NEW_NESTED_ARRAY("newNestedArray"),
    FILLED_ARRAY("filledArray"),
    CAST("cast", "object"),
    INSTANCE_OF("instanceOf", "object"),
    ENTER_MONITOR("enterMonitor", "object"),
    EXIT_MONITOR("exitMonitor", "object"),
    THROW("throw", "object");

    final String messageKey;

    /** The placeholders in the message {@code step.KEY} for the values that the instruction reads, in order. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> inputNames;

    OpcodeFamily(String messageKey, String... inputNames) {
        this.messageKey = messageKey;
        this.inputNames = List.of(inputNames);
    }

    /** Classifies {@code opcode} by the operation and the operand locations in its row of the opcode table. */
    static OpcodeFamily of(OpcodeDefinition opcode) {
        OpcodeFamily specialCase = MnemonicConventions.findFamily(opcode.mnemonic());
        if (specialCase != null) {
            return specialCase;
        }
        Handler handler = opcode.getHandler();
        return switch (handler.getOperation()) {
            case NOP -> NOP;
            case MOVE, MOVE_WIDE -> classifyMove(handler);
            case SHUFFLE -> classifyShuffle(Objects.requireNonNull(handler.getShuffle()));
            case LOAD_CONSTANT, LOAD_CONSTANT_WIDE -> opcode.handlers().size() > 1 ? POOL_CONSTANT : CONSTANT;
            case LOAD_CONSTANT_OBJECT -> POOL_CONSTANT;
            case ADD_INT, ADD_LONG, ADD_FLOAT, ADD_DOUBLE -> BINARY;
            case SUBTRACT_INT, SUBTRACT_LONG, SUBTRACT_FLOAT, SUBTRACT_DOUBLE -> BINARY;
            case MULTIPLY_INT, MULTIPLY_LONG, MULTIPLY_FLOAT, MULTIPLY_DOUBLE -> BINARY;
            case DIVIDE_INT, DIVIDE_LONG, DIVIDE_FLOAT, DIVIDE_DOUBLE -> BINARY;
            case REMAINDER_INT, REMAINDER_LONG, REMAINDER_FLOAT, REMAINDER_DOUBLE -> BINARY;
            case AND_INT, AND_LONG, OR_INT, OR_LONG, XOR_INT, XOR_LONG -> BINARY;
            case SHIFT_LEFT_INT, SHIFT_LEFT_LONG, SHIFT_RIGHT_INT, SHIFT_RIGHT_LONG -> BINARY;
            case SHIFT_RIGHT_UNSIGNED_INT, SHIFT_RIGHT_UNSIGNED_LONG -> BINARY;
            case MULTIPLY_ADD_INT -> MULTIPLY_ADD;
            case SUBTRACT_FROM_INT -> REVERSE_SUBTRACT;
            case NEGATE_INT, NEGATE_LONG, NEGATE_FLOAT, NEGATE_DOUBLE, NOT_INT, NOT_LONG -> UNARY;
            case INT_TO_LONG, INT_TO_FLOAT, INT_TO_DOUBLE, INT_TO_BYTE, INT_TO_CHAR, INT_TO_SHORT -> CONVERT;
            case LONG_TO_INT, LONG_TO_FLOAT, LONG_TO_DOUBLE, FLOAT_TO_INT, FLOAT_TO_LONG, FLOAT_TO_DOUBLE -> CONVERT;
            case DOUBLE_TO_INT, DOUBLE_TO_LONG, DOUBLE_TO_FLOAT -> CONVERT;
            case COMPARE_LONG, COMPARE_FLOAT_NAN_LESS, COMPARE_FLOAT_NAN_GREATER -> COMPARE;
            case COMPARE_DOUBLE_NAN_LESS, COMPARE_DOUBLE_NAN_GREATER -> COMPARE;
            case JUMP_ALWAYS -> GOTO;
            case IS_EQUAL, IS_NOT_EQUAL, IS_LESS, IS_GREATER_OR_EQUAL, IS_GREATER, IS_LESS_OR_EQUAL -> BRANCH;
            case IS_ZERO, IS_NOT_ZERO, IS_NEGATIVE, IS_NOT_NEGATIVE, IS_POSITIVE, IS_NOT_POSITIVE -> BRANCH_ZERO;
            case SELECT_CASE -> DENSE_SWITCH;
            case GET_FIELD, GET_FIELD_WIDE -> GET_FIELD;
            case PUT_FIELD, PUT_FIELD_WIDE, PUT_FIELD_REFERENCE -> PUT_FIELD;
            case GET_STATIC, GET_STATIC_WIDE -> GET_STATIC;
            case PUT_STATIC, PUT_STATIC_WIDE, PUT_STATIC_REFERENCE -> PUT_STATIC;
            case GET_ELEMENT, GET_ELEMENT_WIDE, GET_ELEMENT_BYTE, GET_ELEMENT_CHAR, GET_ELEMENT_SHORT -> GET_ELEMENT;
            case PUT_ELEMENT, PUT_ELEMENT_WIDE, PUT_ELEMENT_BYTE, PUT_ELEMENT_CHAR, PUT_ELEMENT_REFERENCE ->
                PUT_ELEMENT;
            case GET_ARRAY_LENGTH -> ARRAY_LENGTH;
            case FILL_ARRAY -> FILL_ARRAY;
            case CALL_STATIC, RUN_NATIVE -> CALL_STATIC;
            case CALL_DIRECT -> CALL_DIRECT;
            case CALL_VIRTUAL -> CALL_VIRTUAL;
            case CALL_INTERFACE -> CALL_INTERFACE;
            case CALL_COMPUTED -> CALL_HANDLE;
            case RETURN_VOID -> RETURN;
            case RETURN_VALUE, RETURN_WIDE -> RETURN_VALUE;
            case NEW_INSTANCE -> NEW;
            case NEW_ARRAY -> NEW_ARRAY;
            case NEW_MULTI_ARRAY -> NEW_NESTED_ARRAY;
            case NEW_FILLED_ARRAY -> FILLED_ARRAY;
            case IS_INSTANCE -> INSTANCE_OF;
            case CHECK_CAST -> CAST;
            case ENTER_MONITOR, ENTER_CLASS_MONITOR -> ENTER_MONITOR;
            case EXIT_MONITOR, EXIT_METHOD_MONITOR -> EXIT_MONITOR;
            case THROW_EXCEPTION -> THROW;
        };
    }

    private static OpcodeFamily classifyMove(Handler handler) {
        if (handler.getPushCount() > 0) {
            return LOAD;
        }
        return handler.getPopCount() > 0 ? STORE : MOVE;
    }

    private static OpcodeFamily classifyShuffle(Handler.Shuffle shuffle) {
        if (shuffle.after().isEmpty()) {
            return POP;
        } else if (shuffle.after().length() == shuffle.before().length()) {
            return SWAP;
        }
        return shuffle.after().startsWith(shuffle.before()) ? DUPLICATE : DUPLICATE_BELOW;
    }
}
