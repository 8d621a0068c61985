package twinvm.translator.opt;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;

/** Evaluates an operation on constants, which are represented as in {@link SsaInstruction#literal}. */
final class ConstantEvaluator {
    private ConstantEvaluator() {}

    /** Returns null if {@code operation} throws or gives a NaN, whose bits depend on the host. */
    static @Nullable Long evaluate(SsaInstruction operation) {
        SsaInstruction first = operation.getOperand(0);
        if (operation.op == Op.UNARY) {
            return switch (operation.operandKind) {
                case INT, LONG -> evaluateIntegerUnary(operation, first.literal);
                default -> evaluateFloatingPointUnary(operation, toDouble(first));
            };
        }
        SsaInstruction second = operation.getOperand(1);
        if (operation.operator.isComparison()) {
            return (long) compare(operation.operator, first, second);
        }
        return operation.isIntegerArithmetic()
                ? evaluateInteger(operation.operator, first.literal, second.literal, operation.kind == Kind.LONG)
                : evaluateFloatingPoint(operation, toDouble(first), toDouble(second));
    }

    private static double toDouble(SsaInstruction constant) {
        return constant.kind == Kind.FLOAT
                ? Float.intBitsToFloat((int) constant.literal)
                : Double.longBitsToDouble(constant.literal);
    }

    private static @Nullable Long evaluateIntegerUnary(SsaInstruction operation, long value) {
        return switch (operation.operator) {
            case NEG -> Long.valueOf(operation.kind == Kind.LONG ? -value : (int) -value);
            case NOT -> Long.valueOf(~value);
            case TO_INT -> Long.valueOf((int) value);
            case TO_BYTE -> Long.valueOf((byte) value);
            case TO_CHAR -> Long.valueOf((char) value);
            case TO_SHORT -> Long.valueOf((short) value);
            case TO_FLOAT -> toBits((float) value);
            case TO_DOUBLE -> toBits((double) value);
            default -> Long.valueOf(value); // TO_LONG: the bits are sign-extended already
        };
    }

    private static @Nullable Long evaluateFloatingPointUnary(SsaInstruction operation, double value) {
        double result = operation.operator == Operator.NEG ? -value : value;
        return switch (operation.kind) {
            case INT -> Long.valueOf((int) result);
            case LONG -> Long.valueOf((long) result);
            case FLOAT -> toBits((float) result);
            default -> toBits(result);
        };
    }

    private static int compare(Operator operator, SsaInstruction first, SsaInstruction second) {
        if (operator == Operator.CMP) {
            return Long.signum(Long.compare(first.literal, second.literal));
        }
        double a = toDouble(first);
        double b = toDouble(second);
        int unordered = operator == Operator.CMPG ? 1 : -1;
        return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
    }

    /** An int operation is the long one truncated to 32 bits, except for shifts. Returns null on division by zero. */
    static @Nullable Long evaluateInteger(Operator operator, long a, long b, boolean wide) {
        if (b == 0 && (operator == Operator.DIV || operator == Operator.REM)) {
            return null;
        }
        long shift = b & (wide ? Long.SIZE - 1 : Integer.SIZE - 1);
        long result = switch (operator) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case REM -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << shift;
            case SHR -> a >> shift;
            default -> (wide ? a : Integer.toUnsignedLong((int) a)) >>> shift;
        };
        return wide ? result : (int) result;
    }

    /** Rounding a double result to float gives the float result, because a double has over twice the digits. */
    private static @Nullable Long evaluateFloatingPoint(SsaInstruction operation, double a, double b) {
        double result = switch (operation.operator) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            default -> a % b;
        };
        return operation.kind == Kind.FLOAT ? toBits((float) result) : toBits(result);
    }

    private static @Nullable Long toBits(float value) {
        return Float.isNaN(value) ? null : Long.valueOf(Float.floatToRawIntBits(value));
    }

    private static @Nullable Long toBits(double value) {
        return Double.isNaN(value) ? null : Long.valueOf(Double.doubleToRawLongBits(value));
    }
}
