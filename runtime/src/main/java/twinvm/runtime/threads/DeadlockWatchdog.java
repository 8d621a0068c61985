package twinvm.runtime.threads;

import twinvm.runtime.hostio.HostEnvironment;

/**
 * Detects a deadlock that daemon threads would hide by running indefinitely, such as a heartbeat. A daemon might still
 * end the program or interrupt a thread, so this applies only to runs in which sleeps take no real time, and its
 * timeout is long.
 */
final class DeadlockWatchdog {
    private static final long CHECK_INTERVAL_NANOS = 10_000_000_000L;

    /** At least an hour. A longer sleep passes a single check. */
    private static final int MAX_DEADLOCKED_CHECK_COUNT = 360;

    private final Scheduler scheduler;
    private final HostEnvironment hostEnvironment;
    private long nextCheckNanos = CHECK_INTERVAL_NANOS;
    private int deadlockedCheckCount;

    DeadlockWatchdog(Scheduler scheduler, HostEnvironment hostEnvironment) {
        this.scheduler = scheduler;
        this.hostEnvironment = hostEnvironment;
    }

    /**
     * Whether every non-daemon thread has been in a cycle, or waiting for one, at more than the maximum of successive
     * checks.
     */
    boolean hasTimedOut(long now) {
        if (now < nextCheckNanos || hostEnvironment.isRealTime()) {
            return false;
        }
        nextCheckNanos = now + CHECK_INTERVAL_NANOS;
        deadlockedCheckCount = new ThreadDump(scheduler).areNonDaemonsDeadlocked() ? deadlockedCheckCount + 1 : 0;
        return deadlockedCheckCount > MAX_DEADLOCKED_CHECK_COUNT;
    }
}
