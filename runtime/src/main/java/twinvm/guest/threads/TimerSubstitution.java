package twinvm.guest.threads;

import java.util.Date;
import java.util.TimerTask;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.util.Timer}, which runs by the virtual clock, to convert the dates that a program gives it.
 */
final class TimerSubstitution {
    @Substitute
    void schedule(TimerTask task, Date time) {
        scheduleOnce(task, toVirtual(time));
    }

    @Substitute
    void schedule(TimerTask task, Date time, long period) {
        scheduleWithDelay(task, toVirtual(time), period);
    }

    @Substitute
    void scheduleAtFixedRate(TimerTask task, Date time, long period) {
        scheduleAtRate(task, toVirtual(time), period);
    }

    @Original("schedule")
    private native void scheduleOnce(TimerTask task, Date time);

    @Original("schedule")
    private native void scheduleWithDelay(TimerTask task, Date time, long period);

    @Original("scheduleAtFixedRate")
    private native void scheduleAtRate(TimerTask task, Date time, long period);

    /** A negative date is left for the library to reject. */
    private static Date toVirtual(Date time) {
        long millis = time.getTime();
        return millis < 0
                ? time
                : new Date(Math.max(0, Math.min(millis, Long.MAX_VALUE / 2) - VirtualClock.getHostOffsetMillis()));
    }

    /** Substitutes {@code java.util.TimerTask}. */
    static final class Task {
        @Substitute
        long scheduledExecutionTime() {
            return getVirtualExecutionTime() + VirtualClock.getHostOffsetMillis();
        }

        @Original("scheduledExecutionTime")
        private native long getVirtualExecutionTime();
    }
}
