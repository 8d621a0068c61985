package twinvm.regvm.flow;

/**
 * A register's state is the set of ways in which it may be read. Constants have no type, so {@code const/4 v0,
 * 0} may be read as an int, a float or null. Where paths join, only the ways common to both remain.
 *
 * <pre>
 *   31   11      10        9      8      7       6        5       4       3     2      1     0
 *   | type | undefined | short | char | byte | boolean | high | double | long | ref | float | int |
 * </pre>
 *
 * The type is an index into the Dalvik verifier's reference types. Bits 6 to 9 name the narrow types whose range includes the value.
 */
public final class RegisterKinds {
    /** Written differently on two paths: ART's conflict. It may be copied, but not used. */
    public static final int CONFLICT = 0;

    public static final int INT = 1;
    public static final int FLOAT = 2;
    public static final int REFERENCE = 4;
    public static final int LONG = 8;
    public static final int DOUBLE = 16;
    /** The second register of a pair. */
    public static final int HIGH_HALF = 32;

    public static final int BOOLEAN = 1 << 6;
    public static final int BYTE = 1 << 7;
    public static final int CHAR = 1 << 8;
    public static final int SHORT = 1 << 9;
    /** Not written on some path. It may not even be copied. */
    public static final int UNDEFINED = 1 << 10;

    public static final int NARROW = INT | FLOAT;
    public static final int WIDE = LONG | DOUBLE;
    public static final int ZERO = NARROW | REFERENCE;
    public static final int RANGES = BOOLEAN | BYTE | CHAR | SHORT;

    public static final int BITS = 11;
    public static final int MASK = (1 << BITS) - 1;

    private RegisterKinds() {}

    /** For the first letter of a descriptor, or N (int or float), W (long or double) or E (int or reference). */
    public static int of(char letter) {
        return switch (letter) {
            case 'Z', 'B', 'C', 'S', 'I' -> INT;
            case 'F' -> FLOAT;
            case 'J' -> LONG;
            case 'D' -> DOUBLE;
            case 'L', '[' -> REFERENCE;
            case 'N' -> NARROW;
            case 'W' -> WIDE;
            case 'E' -> INT | REFERENCE;
            default -> CONFLICT;
        };
    }

    /** Whether a value with a letter of {@link #of} takes a register pair. */
    public static boolean isWide(char letter) {
        return (of(letter) & WIDE) != 0;
    }

    /** The ranges that include every value of the type whose descriptor is {@code letter}. */
    public static int getTypeRanges(char letter) {
        return switch (letter) {
            case 'Z' -> RANGES;
            case 'B' -> BYTE | SHORT;
            case 'C' -> CHAR;
            case 'S' -> SHORT;
            default -> 0;
        };
    }

    public static int getConstantRanges(int value) {
        return (value == 0 || value == 1 ? BOOLEAN : 0)
                | (value == (byte) value ? BYTE : 0)
                | (value == (char) value ? CHAR : 0)
                | (value == (short) value ? SHORT : 0);
    }

    /** Whether the state is within the range of the integral type whose descriptor is {@code letter}. */
    public static boolean isInRange(int state, char letter) {
        int required = INT | getTypeRanges(letter);
        return (state & required) == required;
    }

    /** Only constants keep all their common ranges. Any other value has one type: boolean, byte, short, char or int. */
    public static int join(int first, int second) {
        if (first == UNDEFINED || second == UNDEFINED) {
            return UNDEFINED;
        }
        int kinds = first & second & MASK;
        return (kinds & (FLOAT | BOOLEAN | SHORT)) == SHORT ? kinds & ~CHAR : kinds;
    }

    public static String describe(int state) {
        return switch (state & MASK & ~RANGES) {
            case INT -> describeIntegralType(state);
            case FLOAT -> "a float";
            case LONG -> "a long";
            case DOUBLE -> "a double";
            case REFERENCE -> "a reference";
            case NARROW -> "a 32-bit number";
            case WIDE -> "a 64-bit number";
            case ZERO -> "zero";
            case INT | REFERENCE -> "an int or a reference";
            case HIGH_HALF -> "the second half of a pair";
            default -> "no usable value";
        };
    }

    private static String describeIntegralType(int state) {
        return switch (state & RANGES) {
            case RANGES -> "a boolean";
            case BYTE | SHORT -> "a byte";
            case SHORT -> "a short";
            case CHAR -> "a char";
            default -> "an int";
        };
    }
}
