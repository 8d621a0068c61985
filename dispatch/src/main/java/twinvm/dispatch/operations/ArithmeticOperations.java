package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

import twinvm.runtime.ops.Arithmetic;

/** Arithmetic, comparisons and conversions. Java's operators have the semantics that every machine requires. */
final class ArithmeticOperations {
    private ArithmeticOperations() {}

    @Implements(ADD_INT)
    static int addInt(int left, int right) {
        return left + right;
    }

    @Implements(SUBTRACT_INT)
    static int subtractInt(int left, int right) {
        return left - right;
    }

    /** Reverse subtraction, as in Dalvik's {@code rsub-int}: the first operand is the subtrahend. */
    @Implements(SUBTRACT_FROM_INT)
    static int subtractFromInt(int right, int left) {
        return left - right;
    }

    @Implements(MULTIPLY_INT)
    static int multiplyInt(int left, int right) {
        return left * right;
    }

    @Implements(MULTIPLY_ADD_INT)
    static int multiplyAddInt(int left, int right, int addend) {
        return left * right + addend;
    }

    @Implements(DIVIDE_INT)
    static int divideInt(int dividend, int divisor) {
        return Arithmetic.divide(dividend, divisor);
    }

    @Implements(REMAINDER_INT)
    static int remainderInt(int dividend, int divisor) {
        return Arithmetic.remainder(dividend, divisor);
    }

    @Implements(NEGATE_INT)
    static int negateInt(int value) {
        return -value;
    }

    @Implements(NOT_INT)
    static int notInt(int value) {
        return ~value;
    }

    @Implements(AND_INT)
    static int andInt(int left, int right) {
        return left & right;
    }

    @Implements(OR_INT)
    static int orInt(int left, int right) {
        return left | right;
    }

    @Implements(XOR_INT)
    static int xorInt(int left, int right) {
        return left ^ right;
    }

    @Implements(SHIFT_LEFT_INT)
    static int shiftLeftInt(int value, int distance) {
        return value << distance;
    }

    @Implements(SHIFT_RIGHT_INT)
    static int shiftRightInt(int value, int distance) {
        return value >> distance;
    }

    @Implements(SHIFT_RIGHT_UNSIGNED_INT)
    static int shiftRightUnsignedInt(int value, int distance) {
        return value >>> distance;
    }

    @Implements(INT_TO_LONG)
    static long intToLong(int value) {
        return (long) value;
    }

    @Implements(INT_TO_FLOAT)
    static float intToFloat(int value) {
        return (float) value;
    }

    @Implements(INT_TO_DOUBLE)
    static double intToDouble(int value) {
        return (double) value;
    }

    @Implements(INT_TO_BYTE)
    static int intToByte(int value) {
        return (byte) value;
    }

    @Implements(INT_TO_CHAR)
    static int intToChar(int value) {
        return (char) value;
    }

    @Implements(INT_TO_SHORT)
    static int intToShort(int value) {
        return (short) value;
    }

    @Implements(ADD_LONG)
    static long addLong(long left, long right) {
        return left + right;
    }

    @Implements(SUBTRACT_LONG)
    static long subtractLong(long left, long right) {
        return left - right;
    }

    @Implements(MULTIPLY_LONG)
    static long multiplyLong(long left, long right) {
        return left * right;
    }

    @Implements(DIVIDE_LONG)
    static long divideLong(long dividend, long divisor) {
        return Arithmetic.divide(dividend, divisor);
    }

    @Implements(REMAINDER_LONG)
    static long remainderLong(long dividend, long divisor) {
        return Arithmetic.remainder(dividend, divisor);
    }

    @Implements(NEGATE_LONG)
    static long negateLong(long value) {
        return -value;
    }

    @Implements(NOT_LONG)
    static long notLong(long value) {
        return ~value;
    }

    @Implements(AND_LONG)
    static long andLong(long left, long right) {
        return left & right;
    }

    @Implements(OR_LONG)
    static long orLong(long left, long right) {
        return left | right;
    }

    @Implements(XOR_LONG)
    static long xorLong(long left, long right) {
        return left ^ right;
    }

    @Implements(SHIFT_LEFT_LONG)
    static long shiftLeftLong(long value, int distance) {
        return value << distance;
    }

    @Implements(SHIFT_RIGHT_LONG)
    static long shiftRightLong(long value, int distance) {
        return value >> distance;
    }

    @Implements(SHIFT_RIGHT_UNSIGNED_LONG)
    static long shiftRightUnsignedLong(long value, int distance) {
        return value >>> distance;
    }

    @Implements(COMPARE_LONG)
    static int compareLong(long left, long right) {
        return Long.compare(left, right);
    }

    @Implements(LONG_TO_INT)
    static int longToInt(long value) {
        return (int) value;
    }

    @Implements(LONG_TO_FLOAT)
    static float longToFloat(long value) {
        return (float) value;
    }

    @Implements(LONG_TO_DOUBLE)
    static double longToDouble(long value) {
        return (double) value;
    }

    @Implements(ADD_FLOAT)
    static float addFloat(float left, float right) {
        return left + right;
    }

    @Implements(SUBTRACT_FLOAT)
    static float subtractFloat(float left, float right) {
        return left - right;
    }

    @Implements(MULTIPLY_FLOAT)
    static float multiplyFloat(float left, float right) {
        return left * right;
    }

    @Implements(DIVIDE_FLOAT)
    static float divideFloat(float dividend, float divisor) {
        return dividend / divisor;
    }

    @Rare
    @Implements(REMAINDER_FLOAT)
    static float remainderFloat(float dividend, float divisor) {
        return dividend % divisor;
    }

    @Implements(NEGATE_FLOAT)
    static float negateFloat(float value) {
        return -value;
    }

    @Implements(COMPARE_FLOAT_NAN_LESS)
    static int compareFloatNanLess(float left, float right) {
        return Arithmetic.compareNanLess(left, right);
    }

    @Implements(COMPARE_FLOAT_NAN_GREATER)
    static int compareFloatNanGreater(float left, float right) {
        return Arithmetic.compareNanGreater(left, right);
    }

    @Implements(FLOAT_TO_INT)
    static int floatToInt(float value) {
        return (int) value;
    }

    @Implements(FLOAT_TO_LONG)
    static long floatToLong(float value) {
        return (long) value;
    }

    @Implements(FLOAT_TO_DOUBLE)
    static double floatToDouble(float value) {
        return (double) value;
    }

    @Implements(ADD_DOUBLE)
    static double addDouble(double left, double right) {
        return left + right;
    }

    @Implements(SUBTRACT_DOUBLE)
    static double subtractDouble(double left, double right) {
        return left - right;
    }

    @Implements(MULTIPLY_DOUBLE)
    static double multiplyDouble(double left, double right) {
        return left * right;
    }

    @Implements(DIVIDE_DOUBLE)
    static double divideDouble(double dividend, double divisor) {
        return dividend / divisor;
    }

    @Rare
    @Implements(REMAINDER_DOUBLE)
    static double remainderDouble(double dividend, double divisor) {
        return dividend % divisor;
    }

    @Implements(NEGATE_DOUBLE)
    static double negateDouble(double value) {
        return -value;
    }

    @Implements(COMPARE_DOUBLE_NAN_LESS)
    static int compareDoubleNanLess(double left, double right) {
        return Arithmetic.compareNanLess(left, right);
    }

    @Implements(COMPARE_DOUBLE_NAN_GREATER)
    static int compareDoubleNanGreater(double left, double right) {
        return Arithmetic.compareNanGreater(left, right);
    }

    @Implements(DOUBLE_TO_INT)
    static int doubleToInt(double value) {
        return (int) value;
    }

    @Implements(DOUBLE_TO_LONG)
    static long doubleToLong(double value) {
        return (long) value;
    }

    @Implements(DOUBLE_TO_FLOAT)
    static float doubleToFloat(double value) {
        return (float) value;
    }
}
