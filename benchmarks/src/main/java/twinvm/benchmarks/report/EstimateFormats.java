package twinvm.benchmarks.report;

import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.timing.Estimate;

/** Formats estimates for the text and Markdown reports. */
final class EstimateFormats {
    private static final String[] TIME_UNITS = {"ns", "us", "ms", "s"};

    private EstimateFormats() {}

    /** Such as {@code 12.3 ms [11.9, 12.7]}. */
    static String formatTime(Estimate nanos) {
        int unit = (int) Math.max(0, Math.min(TIME_UNITS.length - 1, Math.log10(nanos.value()) / 3));
        double scale = Math.pow(1_000, unit);
        return NumberFormats.formatSignificant(nanos.value() / scale) + " " + TIME_UNITS[unit] + " "
                + formatInterval(nanos, scale);
    }

    /** Such as {@code 0.65x}. */
    static String formatRatio(Estimate ratio) {
        return NumberFormats.formatSignificant(ratio.value()) + "x";
    }

    /** Such as {@code 0.65x [0.61, 0.69]}. */
    static String formatRatioWithInterval(Estimate ratio) {
        return formatRatio(ratio) + " " + formatInterval(ratio, 1);
    }

    /** The ratio with its interval, if it is significant. */
    static String formatSignificantRatio(Estimate ratio) {
        return ratio.isSignificant() ? formatRatioWithInterval(ratio) : "no significant difference";
    }

    /** Such as {@code -42.0%} for 0.58. */
    static String formatChange(Estimate ratio) {
        return NumberFormats.formatChange(1, ratio.value());
    }

    private static String formatInterval(Estimate estimate, double scale) {
        return "[" + NumberFormats.formatSignificant(estimate.getLowerBound() / scale) + ", "
                + NumberFormats.formatSignificant(estimate.getUpperBound() / scale) + "]";
    }
}
