package twinvm.runtime.natives.threads;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.Synchronizer;

/**
 * The natives of the two clocks: the host environment's, which programs read, and the virtual one, which times their
 * waits.
 */
final class ClockNatives {
    static final String VIRTUAL_CLOCK = "twinvm/guest/threads/VirtualClock";

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /**
     * The epoch time at which the virtual clock starts. It is arbitrary, but large enough for deadlines in the past.
     */
    private static final long VIRTUAL_EPOCH_MILLIS = 1L << 41;

    private final Scheduler scheduler;
    private final HostEnvironment hostEnvironment;

    ClockNatives(Scheduler scheduler, HostEnvironment hostEnvironment) {
        this.scheduler = scheduler;
        this.hostEnvironment = hostEnvironment;
    }

    @Nullable
    NativeMethod bind(GuestMethod method) {
        if (method.getOwner().getName().equals(VIRTUAL_CLOCK)) {
            return bindVirtual(method.getName());
        }
        return switch (method.getName()) {
            case "nanoTime" -> this::readHostNanos;
            case "currentTimeMillis" -> call -> readHostNanos(call) / NANOS_PER_MILLI;
            case "getNanoTimeAdjustment" -> call -> readHostNanos(call) - call.getLong(0) * NANOS_PER_SECOND;
            case "park" -> ofVoid(call -> park(call, false));
            default -> null;
        };
    }

    private @Nullable NativeMethod bindVirtual(String name) {
        return switch (name) {
            case "nanoTime" -> call -> scheduler.chargePoll(call.thread());
            case "currentTimeMillis" -> this::readVirtualMillis;
            case "getMidnightMillis" -> _ -> HostEnvironment.getMidnightMillis();
            case "park" -> ofVoid(call -> park(call, true));
            default -> null;
        };
    }

    private long readHostNanos(NativeCall call) {
        scheduler.chargePoll(call.thread());
        return hostEnvironment.readClock();
    }

    private long readVirtualMillis(NativeCall call) {
        return VIRTUAL_EPOCH_MILLIS + scheduler.chargePoll(call.thread()) / NANOS_PER_MILLI;
    }

    /**
     * The arguments are those of {@code Unsafe.park}: a deadline in epoch milliseconds, or a timeout in nanoseconds
     * with 0 for none.
     */
    private void park(NativeCall call, boolean virtualDate) {
        boolean isDate = call.getBoolean(1);
        long time = call.getLong(2);
        long nanos = time == 0 ? Synchronizer.NO_TIMEOUT : Math.max(0, time);
        if (isDate && !call.thread().hasWaited) {
            long nowMillis = virtualDate ? readVirtualMillis(call) : readHostNanos(call) / NANOS_PER_MILLI;
            nanos = TimeUnit.MILLISECONDS.toNanos(Math.max(time, nowMillis) - nowMillis);
        }
        // Only a fork-join pool parks until a virtual date, and only to retire a worker that has nothing to do.
        // The program waits for that if the worker is not a daemon.
        Synchronizer synchronizer = scheduler.getSynchronizer();
        synchronizer.park(
                call.thread(),
                nanos,
                isDate
                        && virtualDate
                        && synchronizer
                                .getThreadObjects()
                                .isDaemon(call.thread().getObject().ref));
    }
}
