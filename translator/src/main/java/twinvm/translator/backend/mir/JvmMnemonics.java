package twinvm.translator.backend.mir;

import java.util.Locale;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.Symbol;

/** Names operations as JVM bytecode does, or in its style. A target adds suffixes for its own forms. */
public final class JvmMnemonics {
    private JvmMnemonics() {}

    /** The mnemonic of an operation, other than a branch or a numeric constant. */
    public static String getMnemonic(SsaInstruction operation) {
        Kind kind = operation.operandKind;
        return switch (operation.op) {
            case UNARY, BINARY, LITERAL -> getTypePrefix(kind) + getOperatorName(operation.operator);
            case POOL_CONSTANT -> isComputedConstant(operation) ? "invokedynamic" : "ldc";
            case CAST -> "checkcast";
            case INSTANCE_OF -> "instanceof";
            case NEW -> "new";
            case NEW_ARRAY -> "newarray";
            case NEW_MULTI_ARRAY -> "multianewarray";
            case FILLED_ARRAY -> "filled-new-array";
            case FILL_ARRAY -> "fill-array";
            case ARRAY_LENGTH -> "arraylength";
            case ARRAY_LOAD -> getTypePrefix(kind) + "aload";
            case ARRAY_STORE -> getTypePrefix(kind) + "astore";
            case FIELD_LOAD -> (operation.getField().isStatic() ? "getstatic" : "getfield") + getWidthSuffix(kind);
            case FIELD_STORE -> (operation.getField().isStatic() ? "putstatic" : "putfield") + getWidthSuffix(kind);
            case INVOKE -> getCallMnemonic(operation.getCallKind());
            case MONITOR_ENTER -> "monitorenter";
            case MONITOR_EXIT -> "monitorexit";
            case SWITCH -> operation.getSwitchCases().isDense() ? "tableswitch" : "lookupswitch";
            case RETURN -> getTypePrefix(kind) + "return";
            case THROW -> "athrow";
            case PARAMETER, CONSTANT, COPY, PHI, BIND, KEEP_ALIVE, CATCH, GOTO, IF, TRY ->
                throw new IllegalArgumentException(operation.op + " has no single mnemonic");
        };
    }

    /** For the opcodes that distinguish only 32-bit values, 64-bit values and references. */
    public static String getWidthSuffix(Kind kind) {
        return kind == Kind.REFERENCE ? "-object" : kind.width == 2 ? "-wide" : "";
    }

    /** Guest code creates a method type or a method handle, so loading one is a call. */
    private static boolean isComputedConstant(SsaInstruction load) {
        return load.symbol instanceof Symbol.MethodTypeConstant || load.symbol instanceof Symbol.MethodHandleConstant;
    }

    private static String getTypePrefix(Kind kind) {
        return switch (kind) {
            case INT -> "i";
            case LONG -> "l";
            case FLOAT -> "f";
            case DOUBLE -> "d";
            case REFERENCE -> "a";
            case BYTE, BOOLEAN -> "b";
            case CHAR -> "c";
            case SHORT -> "s";
            case VOID -> "";
        };
    }

    private static String getOperatorName(Operator operator) {
        return switch (operator) {
            case REVERSE_SUB -> "rsub";
            case TO_INT -> "2i";
            case TO_LONG -> "2l";
            case TO_FLOAT -> "2f";
            case TO_DOUBLE -> "2d";
            case TO_BYTE -> "2b";
            case TO_CHAR -> "2c";
            case TO_SHORT -> "2s";
            default -> operator.name().toLowerCase(Locale.ROOT);
        };
    }

    private static String getCallMnemonic(CallKind callKind) {
        return switch (callKind) {
            case STATIC -> "invokestatic";
            case DIRECT, SUPER -> "invokespecial";
            case VIRTUAL, POLYMORPHIC -> "invokevirtual";
            case INTERFACE -> "invokeinterface";
            case DYNAMIC -> "invokedynamic";
        };
    }
}
