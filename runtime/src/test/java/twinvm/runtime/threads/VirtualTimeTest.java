package twinvm.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VirtualTimeTest {
    private static final long SECOND = 1_000_000_000;

    @AutoClose
    private final TestThreads threads = new TestThreads();

    private final VirtualTime time = new VirtualTime(threads.hostEnvironment, () -> false);

    @Test
    void timersFireByDeadlineAndThenInOrderOfCreation() {
        GuestThread late = addTimer(30, false);
        GuestThread first = addTimer(10, false);
        GuestThread second = addTimer(10, false);

        time.advance(9);
        assertThat(fireExpiredTimers()).isEmpty();
        time.advance(1);
        assertThat(fireExpiredTimers()).containsExactly(first, second);
        time.advance(100);
        assertThat(fireExpiredTimers()).containsExactly(late);
        assertThat(time.hasForegroundTimer()).isFalse();
    }

    @Test
    void backgroundAndUnboundedTimersDoNotCountAsProgress() {
        addTimer(10, true);
        addTimer(Long.MAX_VALUE, false);
        assertThat(time.hasForegroundTimer()).isFalse();

        addTimer(20, false);
        assertThat(time.hasForegroundTimer()).isTrue();
    }

    @Test
    void skippingToADeadlineAdvancesBothClocks() {
        GuestThread sleeper = addTimer(3600 * SECOND, false);

        time.advanceToDeadline(sleeper.timer);

        assertThat(time.getNanos()).isEqualTo(3600 * SECOND);
        assertThat(threads.hostEnvironment.computeDeadline(0)).isGreaterThanOrEqualTo(sleeper.timer.hostDeadline());
    }

    @Test
    void surchargeStopsAtTheNextDeadline() {
        addTimer(500, false);

        time.applySurcharge(200);
        assertThat(time.getNanos()).isEqualTo(200);
        time.applySurcharge(SECOND);
        assertThat(time.getNanos()).isEqualTo(500);
    }

    private GuestThread addTimer(long nanos, boolean isBackground) {
        GuestThread thread = threads.newThread();
        thread.timer = time.addTimer(thread, nanos, isBackground);
        return thread;
    }

    private List<GuestThread> fireExpiredTimers() {
        List<GuestThread> fired = new ArrayList<>();
        time.fireExpiredTimers(thread -> {
            time.cancelTimer(thread.timer);
            fired.add(thread);
        });
        return fired;
    }
}
