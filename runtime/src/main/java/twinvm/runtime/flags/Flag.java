package twinvm.runtime.flags;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One flag with a value.
 *
 * @param text as the user typed it, for messages
 */
public record Flag(String text, String value) {
    private static final String UNITS = "kmgt";

    /** The value as a size such as {@code 512k} or {@code 2G}. */
    public long parseBytes(long min, long max) {
        int unit = value.isEmpty()
                ? -1
                : UNITS.indexOf(value.toLowerCase(Locale.ROOT).charAt(value.length() - 1));
        long count = parseDigits(
                unit < 0 ? value : value.substring(0, value.length() - 1), "a size such as 512k, 64m or 1g");
        int shift = 10 * (unit + 1);
        if (count > max >> shift) {
            throw newError("too large; the maximum is " + ByteSizes.formatExact(max));
        }
        if (count << shift < min) {
            throw newError("too small; the minimum is " + ByteSizes.formatExact(min)
                    + (unit < 0 ? " (a bare number is bytes)" : ""));
        }
        return count << shift;
    }

    public long parseBytes(long min) {
        return parseBytes(min, 1L << 50);
    }

    public int parseInt(int min, int max) {
        String expected = "a whole number from " + min + " to " + max;
        long number = parseDigits(value, expected);
        if (number < min || number > max) {
            throw newError("expected " + expected);
        }
        return (int) number;
    }

    /** The value as a percentage such as {@code 75} or {@code 62.5}. */
    double parsePercentage() {
        if (!value.matches("\\d+(\\.\\d*)?") || Double.parseDouble(value) > 100) {
            throw newError("expected a percentage from 0 to 100");
        }
        return Double.parseDouble(value);
    }

    boolean isSwitch() {
        return value.equals("+") || value.equals("-");
    }

    private long parseDigits(String digits, String expected) {
        try {
            long number = Long.parseLong(digits);
            if (number >= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw newError("expected " + expected);
        }
        throw newError("expected " + expected);
    }

    public InvalidFlagException newError(String problem) {
        return new InvalidFlagException(text, problem);
    }

    /** Throws if both flags are present and the size {@code smaller} exceeds the size {@code larger}. */
    public static void requireOrder(@Nullable Flag smaller, @Nullable Flag larger) {
        if (smaller != null && larger != null && smaller.parseBytes(0) > larger.parseBytes(0)) {
            throw smaller.newError("larger than the maximum set by " + larger.text());
        }
    }
}
