package twinvm.runtime.threads;

import twinvm.runtime.threads.PollingLoops.Kind;

/**
 * Makes the work of threads in {@link PollingLoops} cost more virtual time, so that they do less of it before a timer
 * expires.
 *
 * <p>No single cost per event suits all programs. At a low cost, busy threads keep an interpreter working long after a
 * sleep should have ended. At a high cost, a computation misses a timeout that it meets on HotSpot. So bounded work
 * keeps the low cost, as does polling that overlaps it, while the cost of other polling rises for as long as it lasts.
 * The cost depends on counts alone, never on the real clock.
 */
final class BusyWaitThrottle {
    /** The cost factor grows by one for each such amount of throttled work. */
    private static final long RAMP_NANOS = 250_000;

    private static final long MAX_FACTOR = 200;

    // The work between two inspections of a thread's stack. It grows while the thread is in a bounded loop.
    private static final long MIN_SAMPLE_NANOS = 50_000;
    private static final long MAX_SAMPLE_NANOS = 2_000_000;

    /** Allocation is free in virtual time, but a loop that allocates large arrays has few events. */
    private static final long ALLOCATION_UNIT_BYTES = 1 << 20;

    private static final long ALLOCATION_UNIT_NANOS = 100_000;

    /** The throttle's state for one thread. */
    static final class Account {
        /**
         * The virtual time that the thread's events and back edges have cost since the last {@code computeSurcharge}.
         */
        long workNanos;

        private long allocatedBytes;
        private long nanosUntilSample = MIN_SAMPLE_NANOS;
        private long sampleIntervalNanos = MIN_SAMPLE_NANOS;
        private boolean polling;

        boolean isSampleDue() {
            return workNanos >= nanosUntilSample;
        }
    }

    private final PollingLoops loops = new PollingLoops();

    /** The polling work that is exempt, because bounded work has run beside it. */
    private long creditNanos;

    private long throttledNanos;
    private boolean active;

    /** Whether the latest work was throttled. */
    boolean isActive() {
        return active;
    }

    /** Restores the normal cost, once no thread is runnable. */
    void reset() {
        throttledNanos = 0;
        active = false;
    }

    /**
     * Returns the extra virtual time for the thread's work since the last call. Its frames must be in its stack.
     *
     * @param allocatedBytes all that the thread has allocated
     */
    long computeSurcharge(GuestThread thread, long allocatedBytes, int threadCount) {
        Account account = thread.account;
        if (account.isSampleDue()) {
            Kind kind = thread.timer == null ? loops.classify(thread) : Kind.BOUNDED;
            account.polling = kind == Kind.POLLING || (kind == Kind.CONSUMER && thread.waitReason != WaitReason.NONE);
            account.sampleIntervalNanos =
                    account.polling ? MIN_SAMPLE_NANOS : Math.min(2 * account.sampleIntervalNanos, MAX_SAMPLE_NANOS);
            account.nanosUntilSample = account.workNanos + account.sampleIntervalNanos;
        } else if (account.polling) {
            return 0;
        }
        long workNanos = account.workNanos;
        long allocationNanos =
                (allocatedBytes - account.allocatedBytes) / ALLOCATION_UNIT_BYTES * ALLOCATION_UNIT_NANOS;
        account.nanosUntilSample -= workNanos;
        account.workNanos = 0;
        account.allocatedBytes = allocatedBytes;
        if (!account.polling) {
            // Enough for every other thread's time slice, until this thread runs again.
            long share = 2L * threadCount;
            creditNanos = Math.min(creditNanos + share * workNanos, share * Math.max(workNanos, 4 * MIN_SAMPLE_NANOS));
            active = false;
            return 0;
        }
        long exemptNanos = Math.min(creditNanos, workNanos);
        creditNanos -= exemptNanos;
        active = exemptNanos < workNanos;
        if (!active) {
            return 0;
        }
        long chargedNanos = workNanos - exemptNanos + allocationNanos;
        throttledNanos += chargedNanos;
        return chargedNanos * Math.min(throttledNanos / RAMP_NANOS, MAX_FACTOR - 1);
    }
}
