package twinvm.lecture.stepper;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.operations.Operation;

/**
 * The input of an opcode's tooltip and step description, derived from its row in the opcode table.
 *
 * @param family the {@link OpcodeFamily#messageKey}
 * @param inputNames the {@link OpcodeFamily#inputNames}
 * @param meaning the row's effect
 * @param type the operand type, if the opcode is specific to one
 * @param to the result type of a conversion
 * @param operator the symbol of an arithmetic or relational operation
 * @param variants the additional notes; each has the message {@code variant.NAME}
 */
record OpcodeDescription(
        String family,
        List<String> inputNames,
        String meaning,
        @Nullable String type,
        @Nullable String to,
        @Nullable String operator,
        List<String> variants) {
    private static final Set<String> PRIMITIVE_TYPES =
            Set.of("int", "long", "float", "double", "byte", "char", "short");

    static OpcodeDescription of(OpcodeDefinition opcode) {
        OpcodeFamily family = OpcodeFamily.of(opcode);
        Operation operation = opcode.handlers().isEmpty()
                ? Operation.NOP
                : opcode.getHandler().getOperation();
        List<String> types = switch (family) {
            case BINARY, REVERSE_SUBTRACT, UNARY, CONVERT, COMPARE -> findTypes(operation);
            default -> List.of();
        };
        List<String> variants = new ArrayList<>(findVariants(opcode, operation));
        variants.addAll(MnemonicConventions.findVariants(opcode.mnemonic()));
        return new OpcodeDescription(
                family.messageKey,
                family.inputNames,
                opcode.effect(),
                types.isEmpty() ? MnemonicConventions.findType(opcode.mnemonic()) : types.getFirst(),
                family == OpcodeFamily.CONVERT ? types.getLast() : null,
                findOperator(operation),
                variants);
    }

    /** An arithmetic operation is named after its operand type and, if it is a conversion, its result type. */
    private static List<String> findTypes(Operation operation) {
        return Stream.of(operation.name().toLowerCase(Locale.ROOT).split("_"))
                .filter(PRIMITIVE_TYPES::contains)
                .toList();
    }

    private static List<String> findVariants(OpcodeDefinition opcode, Operation operation) {
        boolean hasImplicitOperand = opcode.format().size() == 1;
        return switch (operation) {
            case MOVE, MOVE_WIDE -> hasImplicitOperand ? List.of("shortLocal") : List.of();
            case LOAD_CONSTANT, LOAD_CONSTANT_WIDE -> hasImplicitOperand ? List.of("shortConstant") : List.of();
            case COMPARE_FLOAT_NAN_LESS, COMPARE_DOUBLE_NAN_LESS -> List.of("nanLess");
            case COMPARE_FLOAT_NAN_GREATER, COMPARE_DOUBLE_NAN_GREATER -> List.of("nanGreater");
            case DIVIDE_INT, DIVIDE_LONG, REMAINDER_INT, REMAINDER_LONG -> List.of("byZero");
            default -> List.of();
        };
    }

    private static @Nullable String findOperator(Operation operation) {
        return switch (operation) {
            case ADD_INT, ADD_LONG, ADD_FLOAT, ADD_DOUBLE -> "+";
            case SUBTRACT_INT, SUBTRACT_LONG, SUBTRACT_FLOAT, SUBTRACT_DOUBLE, SUBTRACT_FROM_INT -> "−";
            case NEGATE_INT, NEGATE_LONG, NEGATE_FLOAT, NEGATE_DOUBLE -> "−";
            case MULTIPLY_INT, MULTIPLY_LONG, MULTIPLY_FLOAT, MULTIPLY_DOUBLE -> "×";
            case DIVIDE_INT, DIVIDE_LONG, DIVIDE_FLOAT, DIVIDE_DOUBLE -> "/";
            case REMAINDER_INT, REMAINDER_LONG, REMAINDER_FLOAT, REMAINDER_DOUBLE -> "%";
            case NOT_INT, NOT_LONG -> "~";
            case AND_INT, AND_LONG -> "&";
            case OR_INT, OR_LONG -> "|";
            case XOR_INT, XOR_LONG -> "^";
            case SHIFT_LEFT_INT, SHIFT_LEFT_LONG -> "<<";
            case SHIFT_RIGHT_INT, SHIFT_RIGHT_LONG -> ">>";
            case SHIFT_RIGHT_UNSIGNED_INT, SHIFT_RIGHT_UNSIGNED_LONG -> ">>>";
            case IS_EQUAL, IS_ZERO -> "==";
            case IS_NOT_EQUAL, IS_NOT_ZERO -> "!=";
            case IS_LESS, IS_NEGATIVE -> "<";
            case IS_LESS_OR_EQUAL, IS_NOT_POSITIVE -> "<=";
            case IS_GREATER, IS_POSITIVE -> ">";
            case IS_GREATER_OR_EQUAL, IS_NOT_NEGATIVE -> ">=";
            default -> null;
        };
    }
}
