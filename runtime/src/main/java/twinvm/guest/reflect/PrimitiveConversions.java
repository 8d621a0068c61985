package twinvm.guest.reflect;

import org.jspecify.annotations.Nullable;

/** Conversions between boxed primitive values. */
final class PrimitiveConversions {
    private PrimitiveConversions() {}

    /** The value in the box of a primitive type, or null unless it has that type or widens to it (JLS §5.1.2). */
    static @Nullable Object widen(@Nullable Object value, Class<?> type) {
        if (value instanceof Boolean) {
            return type == boolean.class ? value : null;
        }
        if (value instanceof Character character) {
            return type == char.class ? value : widen((int) character, type);
        }
        int sourceRank = getRank(value);
        int targetRank = getRank(type);
        if (sourceRank == 0 || targetRank < sourceRank || !(value instanceof Number number)) {
            return null;
        }
        return sourceRank == targetRank ? value : convert(number, type);
    }

    private static Object convert(Number number, Class<?> type) {
        if (type == short.class) {
            return number.shortValue();
        } else if (type == int.class) {
            return number.intValue();
        } else if (type == long.class) {
            return number.longValue();
        } else if (type == float.class) {
            return number.floatValue();
        }
        return number.doubleValue();
    }

    // A number widens to each type of a higher rank. Anything else has rank 0.

    private static int getRank(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return value instanceof Integer ? 3 : 4;
        } else if (value instanceof Float || value instanceof Double) {
            return value instanceof Float ? 5 : 6;
        }
        return value instanceof Byte ? 1 : value instanceof Short ? 2 : 0;
    }

    private static int getRank(Class<?> type) {
        if (type == int.class || type == long.class) {
            return type == int.class ? 3 : 4;
        } else if (type == float.class || type == double.class) {
            return type == float.class ? 5 : 6;
        }
        return type == byte.class ? 1 : type == short.class ? 2 : 0;
    }

    /** Boxes a value as a field holds it. */
    static Object fromBits(long bits, Class<?> type) {
        if (type == int.class) {
            return (int) bits;
        } else if (type == boolean.class) {
            return bits != 0;
        } else if (type == char.class) {
            return (char) bits;
        } else if (type == byte.class) {
            return (byte) bits;
        } else if (type == float.class) {
            return Float.intBitsToFloat((int) bits);
        } else if (type == double.class) {
            return Double.longBitsToDouble(bits);
        }
        return convert(bits, type);
    }

    static long toBits(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof Character character) {
            return character;
        } else if (value instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        }
        return ((Number) value).longValue();
    }
}
