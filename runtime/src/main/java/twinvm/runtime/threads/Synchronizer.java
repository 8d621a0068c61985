package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;

/**
 * The ways in which a thread waits: for a monitor, for a notification, for a permit, or for time to pass.
 *
 * <p>Each runs twice. The first time it suspends the thread, and when the thread is woken its instruction starts again;
 * {@link GuestThread#hasWaited} tells the two apart.
 */
public final class Synchronizer {
    /** The {@code nanos} of a wait without a timeout. */
    public static final long NO_TIMEOUT = -1;

    private final Scheduler scheduler;
    private final ThreadObjects threadObjects;
    private final WaitQueues entryQueues = new WaitQueues();
    private final WaitQueues waitSets = new WaitQueues();

    Synchronizer(Scheduler scheduler, ThreadObjects threadObjects) {
        this.scheduler = scheduler;
        this.threadObjects = threadObjects;
    }

    public ThreadObjects getThreadObjects() {
        return threadObjects;
    }

    void onObjectsMoved() {
        entryQueues.onObjectsMoved();
        waitSets.onObjectsMoved();
    }

    /**
     * Suspends {@code thread}, which has found {@code monitor} locked. A running thread may acquire a monitor ahead of
     * one that was woken for it, which saves a context switch at every exit. But a waiter is overtaken only once: the
     * monitor is then handed off to it, still locked.
     */
    void blockOnMonitor(GuestThread thread, int monitor) {
        if (thread.entryState == EntryState.GRANTED) {
            thread.entryState = EntryState.NONE;
            return;
        }
        boolean overtaken = thread.entryState == EntryState.WOKEN;
        thread.entryState = overtaken ? EntryState.OVERTAKEN : EntryState.NONE;
        entryQueues.add(thread, monitor, overtaken);
        throw scheduler.suspend(thread, WaitReason.MONITOR);
    }

    /** The state of a thread's attempt to enter a contended monitor. */
    enum EntryState {
        NONE,
        WOKEN,
        OVERTAKEN,
        GRANTED
    }

    /** Wakes the first thread that is blocked on {@code monitor}. Returns whether that thread now owns it. */
    boolean handOffMonitor(int monitor) {
        GuestThread next = entryQueues.poll(monitor);
        if (next == null) {
            return false;
        }
        next.entryState = next.entryState == EntryState.OVERTAKEN ? EntryState.GRANTED : EntryState.WOKEN;
        scheduler.wake(next);
        return next.entryState == EntryState.GRANTED;
    }

    /** {@code Object.wait} (JLS §17.2.1). */
    public void awaitNotification(GuestThread thread, int monitor, long nanos) {
        int[] memory = thread.heap.getMemory();
        if (!thread.hasWaited) {
            requireOwner(thread, monitor);
            throwIfInterrupted(thread, null);
            thread.lockStack.releaseForWait(memory, monitor);
            thread.wasNotified = false;
            waitSets.add(thread, monitor, false);
            throw beginWait(thread, WaitReason.NOTIFICATION, nanos, false);
        }
        thread.lockStack.reacquireAfterWait(memory, monitor);
        thread.hasWaited = false;
        // A thread that was notified and then interrupted returns normally, or the notification would be lost.
        if (!thread.wasNotified) {
            throwIfInterrupted(thread, null);
        }
    }

    /** {@code Object.notify} and {@code notifyAll}. The notified threads join the monitor's entry queue. */
    public void notifyWaiters(GuestThread thread, int monitor, boolean all) {
        requireOwner(thread, monitor);
        for (GuestThread waiter = waitSets.poll(monitor);
                waiter != null;
                waiter = all ? waitSets.poll(monitor) : null) {
            waiter.wasNotified = true;
            scheduler.cancelTimer(waiter);
            scheduler.setWaitReason(waiter, WaitReason.MONITOR);
            entryQueues.add(waiter, monitor, false);
        }
    }

    private static void requireOwner(GuestThread thread, int monitor) {
        if (!thread.lockStack.holds(monitor)) {
            throw LockStack.createNotOwnerError();
        }
    }

    public void sleep(GuestThread thread, long nanos) {
        boolean slept = thread.takeHasWaited();
        throwIfInterrupted(thread, "sleep interrupted");
        // A sleep of zero only yields, so it needs no context switch while no other thread is runnable.
        if (!slept && (nanos > 0 || scheduler.requestYield(thread))) {
            throw beginWait(thread, WaitReason.SLEEP, nanos, false);
        }
    }

    /** {@code LockSupport.park}. For {@code isBackground}, see {@link VirtualTime.Timer}. */
    public void park(GuestThread thread, long nanos, boolean isBackground) {
        boolean mayProceed =
                thread.takeHasWaited() || thread.hasPermit || nanos == 0 || threadObjects.isInterrupted(thread);
        thread.hasPermit = false;
        if (!mayProceed) {
            throw beginWait(thread, WaitReason.PERMIT, nanos, isBackground);
        }
    }

    public void unpark(GuestThread thread) {
        thread.hasPermit = true;
        if (thread.waitReason == WaitReason.PERMIT) {
            scheduler.wake(thread);
        }
    }

    public void yieldTimeSlice(GuestThread thread) {
        if (!thread.takeHasWaited() && scheduler.requestYield(thread)) {
            thread.switchCause = SwitchCause.YIELDED;
            thread.hasWaited = true;
            throw Restart.withYield();
        }
    }

    /** Wakes {@code thread} on a timeout or an interrupt, if it is sleeping, parked or waiting for a notification. */
    public void cancelWait(GuestThread thread) {
        if (thread.waitReason == WaitReason.NOTIFICATION) {
            waitSets.remove(thread);
        } else if (thread.waitReason != WaitReason.SLEEP && thread.waitReason != WaitReason.PERMIT) {
            return;
        }
        scheduler.wake(thread);
    }

    private Trap beginWait(GuestThread thread, WaitReason reason, long nanos, boolean isBackground) {
        if (nanos != NO_TIMEOUT) {
            scheduler.setTimer(thread, nanos, isBackground);
        }
        thread.hasWaited = true;
        return scheduler.suspend(thread, reason);
    }

    private void throwIfInterrupted(GuestThread thread, @Nullable String message) {
        if (threadObjects.isInterrupted(thread)) {
            threadObjects.clearInterrupt(thread);
            throw new GuestFault(InterruptedException.class, message);
        }
    }
}
