package twinvm.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static twinvm.runtime.classes.TestClasses.assertFault;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SynchronizerTest {
    @AutoClose
    private final TestThreads threads = new TestThreads();

    private final Synchronizer synchronizer = threads.scheduler.getSynchronizer();
    private final GuestThread first = threads.newThread();
    private final GuestThread second = threads.newThread();
    private final int monitor = threads.newObject();

    @Test
    void recursiveMonitorIsReleasedByTheLastExit() {
        enterMonitor(first);
        enterMonitor(first);
        assertSuspends(() -> enterMonitor(second));

        exitMonitor(first);
        assertThat(second.getState()).isEqualTo(GuestThread.State.BLOCKED);
        exitMonitor(first);
        assertThat(second.getState()).isEqualTo(GuestThread.State.RUNNABLE);
    }

    @Test
    void waiterIsOvertakenOnlyOnce() {
        enterMonitor(first);
        assertSuspends(() -> enterMonitor(second));
        exitMonitor(first);
        enterMonitor(first);
        assertSuspends(() -> enterMonitor(second));

        exitMonitor(first);

        assertSuspends(() -> enterMonitor(first));
        enterMonitor(second);
        assertThat(second.lockStack.getOwnedMonitors()).containsExactly(monitor);
    }

    @Test
    void notifiedThreadReacquiresEveryEntry() {
        enterMonitor(first);
        enterMonitor(first);
        assertSuspends(() -> synchronizer.awaitNotification(first, monitor, Synchronizer.NO_TIMEOUT));
        assertThat(first.lockStack.getOwnedMonitors()).isEmpty();

        enterMonitor(second);
        synchronizer.notifyWaiters(second, monitor, false);
        assertThat(first.getState()).isEqualTo(GuestThread.State.BLOCKED);
        exitMonitor(second);
        synchronizer.awaitNotification(first, monitor, Synchronizer.NO_TIMEOUT);

        assertThat(first.lockStack.getOwnedMonitors()).containsExactly(monitor);
        assertThat(first.lockStack.getEntryCount()).isEqualTo(2);
    }

    @Test
    void exitAndNotifyRequireOwnership() {
        enterMonitor(first);

        assertFault(IllegalMonitorStateException.class, "not owner", () -> exitMonitor(second));
        assertFault(
                IllegalMonitorStateException.class,
                "not owner",
                () -> synchronizer.notifyWaiters(second, monitor, true));
    }

    @Test
    void permitsDoNotAccumulate() {
        synchronizer.unpark(first);
        synchronizer.unpark(first);

        synchronizer.park(first, Synchronizer.NO_TIMEOUT, false);
        assertSuspends(() -> synchronizer.park(first, Synchronizer.NO_TIMEOUT, false));
    }

    private void enterMonitor(GuestThread thread) {
        thread.lockStack.enter(thread.heap.getMemory(), monitor);
    }

    private void exitMonitor(GuestThread thread) {
        thread.lockStack.exit(thread.heap.getMemory(), monitor);
    }

    private static void assertSuspends(ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        Restart.class, restart -> assertThat(restart.isYield()).isTrue());
    }
}
