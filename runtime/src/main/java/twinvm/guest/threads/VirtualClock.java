package twinvm.guest.threads;

import org.jspecify.annotations.Nullable;

/** The virtual clock, to which {@code CallRedirects} sends the library's internal reads of the host clock. */
final class VirtualClock {
    private VirtualClock() {}

    static native long nanoTime();

    static native long currentTimeMillis();

    /** The start of the current UTC day on the host. */
    static native long getMidnightMillis();

    static native void park(@Nullable Object unsafe, boolean isDate, long time);

    static void parkUntil(long date) {
        park(null, true, date);
    }

    /** The date that the program observes, minus the date of the virtual clock. */
    static long getHostOffsetMillis() {
        return System.currentTimeMillis() - currentTimeMillis();
    }
}
