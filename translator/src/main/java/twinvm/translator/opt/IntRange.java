package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;

/** The inclusive range of values that an int can have. */
record IntRange(long min, long max) {
    static final IntRange ANY = new IntRange(Integer.MIN_VALUE, Integer.MAX_VALUE);
    static final IntRange BOOLEAN = new IntRange(0, 1);
    private static final IntRange BYTE = new IntRange(Byte.MIN_VALUE, Byte.MAX_VALUE);
    private static final IntRange CHAR = new IntRange(0, Character.MAX_VALUE);
    private static final IntRange SHORT = new IntRange(Short.MIN_VALUE, Short.MAX_VALUE);
    private static final int MAX_DEPTH = 3;

    /**
     * The range that the definition of {@code value} implies. A parameter has none: bytecode may pass any int for a
     * byte.
     */
    static IntRange of(SsaInstruction value) {
        return of(value, MAX_DEPTH);
    }

    private static IntRange of(SsaInstruction value, int depth) {
        if (value.isConstant()) {
            return new IntRange(value.literal, value.literal);
        }
        if (value.op == Op.BINARY && value.kind == Kind.INT && depth > 0) {
            return ofBinary(value.operator, of(value.getOperand(0), depth - 1), of(value.getOperand(1), depth - 1));
        }
        return switch (value.op) {
            case ARRAY_LOAD, FIELD_LOAD -> ofKind(value.operandKind);
            case INSTANCE_OF -> BOOLEAN;
            case ARRAY_LENGTH -> new IntRange(0, Integer.MAX_VALUE);
            case INVOKE -> ofType(requireNonNull(SsaTypes.findDeclaredType(value)));
            case UNARY ->
                switch (value.operator) {
                    case TO_BYTE -> BYTE;
                    case TO_CHAR -> CHAR;
                    case TO_SHORT -> SHORT;
                    default -> ANY;
                };
            default -> ANY;
        };
    }

    static IntRange ofType(String descriptor) {
        return ofKind(Kind.ofStorage(descriptor));
    }

    private static IntRange ofKind(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> BOOLEAN;
            case BYTE -> BYTE;
            case CHAR -> CHAR;
            case SHORT -> SHORT;
            default -> ANY;
        };
    }

    private static IntRange ofBinary(Operator operator, IntRange a, IntRange b) {
        int shift = (int) b.min & (Integer.SIZE - 1);
        IntRange result = switch (operator) {
            case ADD -> new IntRange(a.min + b.min, a.max + b.max);
            case SUB -> new IntRange(a.min - b.max, a.max - b.min);
            case AND ->
                a.min < 0 && b.min < 0 ? ANY : new IntRange(0, Math.min(a.getUnsignedMax(), b.getUnsignedMax()));
            case OR, XOR ->
                a.min < 0 || b.min < 0 ? ANY : new IntRange(0, 2 * Long.highestOneBit(a.max | b.max | 1) - 1);
            case SHL -> b.isSingleValue() ? new IntRange(a.min << shift, a.max << shift) : ANY;
            case SHR -> b.isSingleValue() ? new IntRange(a.min >> shift, a.max >> shift) : ANY;
            case USHR -> b.isSingleValue() ? new IntRange(0, a.getUnsignedMax() >> shift) : ANY;
            case CMP, CMPL, CMPG -> new IntRange(-1, 1);
            default -> ANY;
        };
        return result.isWithin(ANY) ? result : ANY;
    }

    /** The maximum when the values are read as unsigned. */
    private long getUnsignedMax() {
        return min < 0 ? Integer.toUnsignedLong(-1) : max;
    }

    boolean isSingleValue() {
        return min == max;
    }

    boolean isWithin(IntRange other) {
        return min >= other.min && max <= other.max;
    }

    /** The subrange whose values are in one of {@code relations} to a value in {@code other}; see {@link Relations}. */
    IntRange constrain(int relations, IntRange other) {
        int strict = (relations & Relations.EQUAL) == 0 ? 1 : 0;
        long low = (relations & Relations.LESS) == 0 ? Math.max(min, other.min + strict) : min;
        long high = (relations & Relations.GREATER) == 0 ? Math.min(max, other.max - strict) : max;
        if (strict == 1 && other.isSingleValue()) {
            return new IntRange(low == other.min ? low + 1 : low, high == other.min ? high - 1 : high);
        }
        return new IntRange(low, high);
    }

    /** The {@link Relations} that are possible between a value in this range and one in {@code other}. */
    int getPossibleRelations(IntRange other) {
        return (min < other.max ? Relations.LESS : 0)
                | (min <= other.max && max >= other.min ? Relations.EQUAL : 0)
                | (max > other.min ? Relations.GREATER : 0);
    }
}
