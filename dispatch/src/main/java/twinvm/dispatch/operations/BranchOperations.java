package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

/** Conditions and switches. A condition is one comparison, which becomes the host's own conditional jump. */
final class BranchOperations {
    private BranchOperations() {}

    /** For a jump that has no condition. */
    @Implements(JUMP_ALWAYS)
    static void jumpAlways() {}

    @Implements(IS_EQUAL)
    static boolean isEqual(int left, int right) {
        return left == right;
    }

    @Implements(IS_NOT_EQUAL)
    static boolean isNotEqual(int left, int right) {
        return left != right;
    }

    @Implements(IS_LESS)
    static boolean isLess(int left, int right) {
        return left < right;
    }

    @Implements(IS_GREATER_OR_EQUAL)
    static boolean isGreaterOrEqual(int left, int right) {
        return left >= right;
    }

    @Implements(IS_GREATER)
    static boolean isGreater(int left, int right) {
        return left > right;
    }

    @Implements(IS_LESS_OR_EQUAL)
    static boolean isLessOrEqual(int left, int right) {
        return left <= right;
    }

    @Implements(IS_ZERO)
    static boolean isZero(int value) {
        return value == 0;
    }

    @Implements(IS_NOT_ZERO)
    static boolean isNotZero(int value) {
        return value != 0;
    }

    @Implements(IS_NEGATIVE)
    static boolean isNegative(int value) {
        return value < 0;
    }

    @Implements(IS_NOT_NEGATIVE)
    static boolean isNotNegative(int value) {
        return value >= 0;
    }

    @Implements(IS_POSITIVE)
    static boolean isPositive(int value) {
        return value > 0;
    }

    @Implements(IS_NOT_POSITIVE)
    static boolean isNotPositive(int value) {
        return value <= 0;
    }

    @Implements(SELECT_CASE)
    static int selectCase(int key, SwitchTable table) {
        return table.findAddress(key);
    }
}
