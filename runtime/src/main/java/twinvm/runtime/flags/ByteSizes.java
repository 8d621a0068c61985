package twinvm.runtime.flags;

import java.util.Locale;

/** Formats and aligns byte counts. */
public final class ByteSizes {
    private static final String[] FLAG_UNITS = {"", "k", "m", "g", "t"};

    private ByteSizes() {}

    /** Formats {@code bytes} in the syntax of a flag, such as {@code 64m}. */
    public static String formatExact(long bytes) {
        long count = bytes;
        int unit = 0;
        while (count != 0 && count % 1024 == 0 && unit < FLAG_UNITS.length - 1) {
            count /= 1024;
            unit++;
        }
        return count + FLAG_UNITS[unit];
    }

    /** Formats {@code bytes} with one decimal, such as {@code 1.5 MB}. */
    public static String formatRounded(long bytes) {
        if (bytes < 1 << 10) {
            return bytes + " B";
        }
        int unit = bytes < 1 << 20 ? 0 : bytes < 1 << 30 ? 1 : 2;
        return String.format(Locale.ROOT, "%.1f %cB", bytes / (double) (1 << 10 * (unit + 1)), "KMG".charAt(unit));
    }

    /** Rounds {@code bytes} down to a multiple of {@code alignment}, which is a power of two. */
    public static long alignDown(long bytes, long alignment) {
        return bytes & -alignment;
    }

    /** Rounds {@code bytes} up to a multiple of {@code alignment}, which is a power of two. */
    public static long alignUp(long bytes, long alignment) {
        return alignDown(bytes + alignment - 1, alignment);
    }
}
