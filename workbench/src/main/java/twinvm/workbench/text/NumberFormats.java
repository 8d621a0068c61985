package twinvm.workbench.text;

import java.util.Locale;

/** Locale-independent number formats for reports. */
public final class NumberFormats {
    private static final double NANOS_PER_MILLI = 1e6;

    private NumberFormats() {}

    /** Such as {@code 1,204}. */
    public static String formatCount(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Such as {@code 1 call} or {@code 2 calls}. */
    public static String formatQuantity(long value, String noun) {
        return formatCount(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Such as {@code 1.07}. */
    public static String formatDecimal(double value, int fractionDigits) {
        return String.format(Locale.ROOT, "%,." + fractionDigits + "f", value);
    }

    /** Three significant digits, but at most two fraction digits: {@code 0.65}, {@code 12.3}, {@code 1,204}. */
    public static String formatSignificant(double value) {
        return formatDecimal(value, value < 10 ? 2 : value < 100 ? 1 : 0);
    }

    /** The change from {@code base} to {@code value}, such as {@code -47.2%}; empty if the base is zero or the change rounds to zero. */
    public static String formatChange(double base, double value) {
        double percent = 100 * (value - base) / base;
        return base == 0 || Math.abs(percent) < 0.05 ? "" : String.format(Locale.ROOT, "%+.1f%%", percent);
    }

    /** Such as {@code 12.3 ms} or {@code 4.56 s}. */
    public static String formatDuration(double nanos) {
        double millis = nanos / NANOS_PER_MILLI;
        if (millis >= 1000) {
            return formatDecimal(millis / 1000, 2) + " s";
        }
        return formatSignificant(millis) + " ms";
    }
}
