package twinvm.runtime.ops;

import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Leaf;

/** The arithmetic that is more than one Java operator. */
public final class Arithmetic {
    private Arithmetic() {}

    /** Rounds toward zero. {@code MIN_VALUE / -1} wraps to {@code MIN_VALUE} and does not throw. */
    @Expanded
    public static int divide(int dividend, int divisor) {
        if (divisor == 0) {
            throw createDivisionError();
        }
        return dividend / divisor;
    }

    @Expanded
    public static long divide(long dividend, long divisor) {
        if (divisor == 0) {
            throw createDivisionError();
        }
        return dividend / divisor;
    }

    /** Has the sign of the dividend. */
    @Expanded
    public static int remainder(int dividend, int divisor) {
        if (divisor == 0) {
            throw createDivisionError();
        }
        return dividend % divisor;
    }

    @Expanded
    public static long remainder(long dividend, long divisor) {
        if (divisor == 0) {
            throw createDivisionError();
        }
        return dividend % divisor;
    }

    /** -1, 0 or 1, and -1 if either is NaN. Widening a float is exact, so this serves floats too. */
    @Leaf
    public static int compareNanLess(double left, double right) {
        return left > right ? 1 : left == right ? 0 : -1;
    }

    /** -1, 0 or 1, and 1 if either is NaN. */
    @Leaf
    public static int compareNanGreater(double left, double right) {
        return left < right ? -1 : left == right ? 0 : 1;
    }

    private static GuestFault createDivisionError() {
        return new GuestFault(ArithmeticException.class, "/ by zero");
    }
}
