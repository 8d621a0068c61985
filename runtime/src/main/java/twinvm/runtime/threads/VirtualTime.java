package twinvm.runtime.threads;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostIo;

/**
 * The scheduler's clock, and the timers that end timed waits. It advances with the work done, and skips to the next
 * timer when no thread is runnable, so timers fire in the same order on a fast host and on a slow one.
 */
final class VirtualTime {
    /** About what a call or a store, and the code around it, costs on a production JVM that has not warmed up. */
    static final long EVENT_NANOS = 10;

    static final long BACK_EDGE_NANOS = 2;

    /** The cost of a yield or of a clock reading. Polling loops consist of little else. */
    static final long POLL_NANOS = 2_000;

    /** About what {@code System.gc} takes on a small heap. */
    static final long EXPLICIT_COLLECTION_NANOS = 5_000_000;

    /**
     * The timeout of one thread's wait.
     *
     * @param virtualDeadline in virtual time
     * @param sequenceNumber orders timers with equal deadlines
     * @param hostDeadline on the host environment's clock: a program that measures a sleep must not find it too short
     * @param isBackground whether the wait ends only for the library's housekeeping, so that it prevents no deadlock
     */
    record Timer(long virtualDeadline, long sequenceNumber, long hostDeadline, boolean isBackground, GuestThread thread)
            implements Comparable<Timer> {
        @Override
        public int compareTo(Timer other) {
            return virtualDeadline != other.virtualDeadline
                    ? Long.compare(virtualDeadline, other.virtualDeadline)
                    : Long.compare(sequenceNumber, other.sequenceNumber);
        }
    }

    private final HostEnvironment hostEnvironment;
    private final BooleanSupplier isWaitAborted;
    private final NavigableSet<Timer> timers = new TreeSet<>();
    private long now;
    private long createdTimerCount;
    private int backgroundTimerCount;

    /** Every wait for the host's clock ends early once {@code isWaitAborted} is true. */
    VirtualTime(HostEnvironment hostEnvironment, BooleanSupplier isWaitAborted) {
        this.hostEnvironment = hostEnvironment;
        this.isWaitAborted = isWaitAborted;
    }

    long getNanos() {
        return now;
    }

    void advance(long nanos) {
        now += nanos;
    }

    /**
     * Advances by the {@link BusyWaitThrottle}'s {@code surchargeNanos}, but not past the next timer. The host's clock
     * advances in step, so that a thread that reads it does not observe the whole wait at once.
     */
    void applySurcharge(long surchargeNanos) {
        Timer timer = timers.first();
        long nanos = Math.min(surchargeNanos, timer.virtualDeadline - now);
        if (nanos > 0) {
            now += nanos;
            long matchingHostTime = timer.hostDeadline - (timer.virtualDeadline - now);
            hostEnvironment.awaitTime(
                    Math.min(matchingHostTime, hostEnvironment.computeDeadline(nanos)), isWaitAborted);
        }
    }

    /** Skips to the deadline of {@code timer}, or as close to it as the host's clock gets before the wait is aborted. */
    void advanceToDeadline(Timer timer) {
        now = Math.max(now, timer.virtualDeadline - awaitHostDeadline(timer));
    }

    /**
     * Passes the thread of each expired timer to {@code action}, which must cancel that timer.
     *
     * @return whether any timer fired
     */
    boolean fireExpiredTimers(Consumer<GuestThread> action) {
        boolean fired = false;
        for (Timer timer; (timer = peekTimer()) != null && timer.virtualDeadline <= now; ) {
            long remainingNanos = awaitHostDeadline(timer);
            if (remainingNanos > 0) {
                // Signal handlers and shutdown hooks must not have to wait for this timer.
                postponeAll(now - timer.virtualDeadline + remainingNanos);
                break;
            }
            action.accept(timer.thread);
            fired = true;
        }
        return fired;
    }

    /** Returns 0, or the nanoseconds that remain if the wait was aborted. */
    private long awaitHostDeadline(Timer timer) {
        hostEnvironment.awaitTime(timer.hostDeadline, isWaitAborted);
        return isWaitAborted.getAsBoolean() ? Math.max(0, timer.hostDeadline - hostEnvironment.computeDeadline(0)) : 0;
    }

    /**
     * Adds a timer that expires in {@code nanos}. A timeout of centuries is a background timer, so that it hides no
     * deadlock.
     */
    Timer addTimer(GuestThread thread, long nanos, boolean isBackground) {
        boolean endless = nanos > HostIo.NO_DEADLINE / 2;
        long due = now + (endless ? HostIo.NO_DEADLINE / 2 : nanos);
        Timer timer = new Timer(
                due, createdTimerCount++, hostEnvironment.computeDeadline(nanos), isBackground || endless, thread);
        timers.add(timer);
        backgroundTimerCount += timer.isBackground() ? 1 : 0;
        return timer;
    }

    /** Delays every timer by {@code nanos}. */
    private void postponeAll(long nanos) {
        List<Timer> pending = List.copyOf(timers);
        timers.clear();
        for (Timer timer : pending) {
            Timer later = new Timer(
                    timer.virtualDeadline + nanos,
                    timer.sequenceNumber,
                    timer.hostDeadline,
                    timer.isBackground,
                    timer.thread);
            timer.thread.timer = later;
            timers.add(later);
        }
    }

    void cancelTimer(Timer timer) {
        timers.remove(timer);
        backgroundTimerCount -= timer.isBackground() ? 1 : 0;
    }

    @Nullable
    Timer peekTimer() {
        return timers.isEmpty() ? null : timers.first();
    }

    /** Whether advancing the time could let the program make progress. */
    boolean hasForegroundTimer() {
        return timers.size() > backgroundTimerCount;
    }
}
