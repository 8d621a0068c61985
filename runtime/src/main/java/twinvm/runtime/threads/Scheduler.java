package twinvm.runtime.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.AllocationFailure;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostIo;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.VirtualTime.Timer;
import twinvm.runtime.trap.Trap;

/**
 * Runs guest threads in time slices, on one host thread. Start at {@link #runUntilDone}.
 *
 * <p>A time slice is a number of <em>events</em>: calls and field stores. Every machine executes the same ones, so all
 * interleave threads alike. A loop without events would never end its slice, so back edges are counted too. When {@link
 * GuestThread#eventBudget} or {@link GuestThread#backEdgeBudget} runs out, the scheduler <em>polls</em>: it fires
 * expired timers, and checks for input, signals and stop requests.
 *
 * <p>The running thread is <em>uncontended</em> while no other is runnable or waits for a timer or for input. Its
 * events then decide nothing, so they are not counted, and a new slice starts when it wakes another thread.
 */
public final class Scheduler implements RootSource {
    public static final int EVENTS_PER_POLL = 10_000;
    public static final int BACK_EDGES_PER_POLL = 50_000;

    /** Long enough for finalizers and cleaners to keep up with a program that makes work for them. */
    private static final int SYSTEM_THREAD_SLICE = 200_000;

    final GuestObjects objects;
    final RuntimeCallbacks callbacks;

    private final long defaultStackBytes;
    private final ThreadAccounting accounting;
    private final HostEnvironment hostEnvironment;
    private final TrapHandler trapHandler;
    private final RunQueue runQueue;
    private final VirtualTime time;
    private final Synchronizer synchronizer;
    private final DeadlockWatchdog deadlockWatchdog;
    private final SignalDelivery signals;
    private final GuestThread mainThread;
    private final BusyWaitThrottle throttle = new BusyWaitThrottle();
    private final ThreadTable threads = new ThreadTable();
    private final List<GuestThread> readers = new ArrayList<>();
    private final List<Runnable> pollListeners = new ArrayList<>();
    private volatile @Nullable String stopReason;
    private boolean deadlocked;
    private volatile @Nullable GuestThread current;
    private boolean uncontended;

    /** The events of the current time slice that have not yet been added to the thread's {@code eventBudget}. */
    private int remainingSliceEvents;

    /** The running thread's {@code eventBudget} when its events were last charged to virtual time. */
    private int eventsCharged;

    private int eventsAtLastPoll;

    /** Whether back edges, which a translator may add or remove, have advanced virtual time. */
    private boolean backEdgesAdvancedTime;

    /** Loads {@code Thread}, and creates the main thread. */
    public Scheduler(
            GuestObjects objects,
            HostEnvironment hostEnvironment,
            SchedulerOptions options,
            RuntimeCallbacks callbacks) {
        this.objects = objects;
        this.callbacks = callbacks;
        this.hostEnvironment = hostEnvironment;
        this.defaultStackBytes = options.stackBytes();
        this.accounting = new ThreadAccounting(objects.getHeap(), hostEnvironment);
        this.trapHandler = new TrapHandler(objects, hostEnvironment, callbacks);
        this.runQueue = new RunQueue(options.timeSlice(), options.seed());
        this.time = new VirtualTime(hostEnvironment, this::hasPendingRequest);
        this.synchronizer = new Synchronizer(this, new ThreadObjects(objects));
        this.deadlockWatchdog = new DeadlockWatchdog(this, hostEnvironment);
        this.signals = new SignalDelivery(this, objects);
        this.mainThread = threads.createThread(this, defaultStackBytes, false);
    }

    /** The stack size of a thread that requests none. */
    public long getDefaultStackBytes() {
        return defaultStackBytes;
    }

    public ThreadAccounting getAccounting() {
        return accounting;
    }

    /** The thread that boots the class library and runs {@code main}. */
    public GuestThread getMainThread() {
        return mainThread;
    }

    public ExecutionEngine getEngine() {
        return callbacks.getEngine();
    }

    public SignalDelivery getSignalDelivery() {
        return signals;
    }

    /** Every thread that has not ended, oldest first. */
    public List<GuestThread> getThreads() {
        return new ArrayList<>(threads.getThreads());
    }

    /** The same without the virtual threads. */
    public List<GuestThread> getPlatformThreads() {
        return new ArrayList<>(threads.getPlatformThreads());
    }

    /** Virtual time as of the last poll. Reading it has no effect on scheduling. */
    public long getVirtualNanos() {
        return time.getNanos();
    }

    /** The stacks of all threads, each at the size to which it may grow. A virtual thread reserves nothing. */
    public long getReservedStackBytes() {
        return threads.getReservedStackBytes();
    }

    public int getThreadCount() {
        return threads.getThreads().size();
    }

    /**
     * The thread of the guest {@code Thread} {@code threadReference}; null unless it has started and not terminated.
     */
    public @Nullable GuestThread findThread(int threadReference) {
        // The main thread outlives its Thread object, to run the shutdown hooks.
        return threadReference == mainThread.getObject().ref
                ? mainThread
                : threads.findThread(synchronizer.getThreadObjects().getThreadId(threadReference));
    }

    public Synchronizer getSynchronizer() {
        return synchronizer;
    }

    /** A thread with no frames yet. */
    public GuestThread newThread(long stackBytes) {
        return newThread(stackBytes, false);
    }

    public GuestThread newThread(long stackBytes, boolean isVirtual) {
        return threads.createThread(this, stackBytes, isVirtual);
    }

    /** Pushes a frame of {@code method} as the first of {@code thread}, and makes the thread runnable. */
    public void start(GuestThread thread, GuestMethod method, long... arguments) {
        thread.getUncaughtException().ref = 0;
        threads.rememberThread(thread);
        ThreadStacks.pushInterruptFrame(thread, method, arguments);
        wake(thread);
    }

    /**
     * Runs all threads until the first frame of {@code awaited} ends, and returns its result.
     *
     * @throws VmStoppedException if that can never happen, or after {@link #stop}
     */
    public long runUntilDone(GuestThread awaited) {
        while (awaited.hasFrames) {
            String reason = stopReason;
            if (deadlocked) {
                throw new VmStoppedException("deadlock", true, new ThreadDump(this).formatDeadlock());
            } else if (reason != null) {
                throw new VmStoppedException(reason, false, new ThreadDump(this).format());
            } else if (signals.hasPending()) {
                signals.deliverNext();
            } else if (runQueue.isEmpty()) {
                awaitRunnableThread();
            } else {
                runTimeSlice(runQueue.removeNext(), awaited);
            }
        }
        return awaited.result;
    }

    private void runTimeSlice(GuestThread thread, GuestThread awaited) {
        remainingSliceEvents = Math.max(runQueue.chooseSliceLength(), thread.isSystemThread ? SYSTEM_THREAD_SLICE : 0);
        current = thread;
        thread.switchCause = null;
        grantEvents(thread);
        accounting.beginTimeSlice(thread);
        trapHandler.runTimeSlice(thread);
        if (thread.hasFrames) {
            throttleBusyWait(thread);
        }
        accounting.endTimeSlice(thread);
        thread.switchCause = SwitchCause.of(thread);
        current = null;
        threads.rememberThread(thread);
        poll(thread);
        if (!thread.hasFrames && thread != awaited) {
            thread.lockStack.exitAll(thread.heap.getMemory());
            thread.terminated = true;
            threads.removeThread(thread);
        } else if (thread.hasFrames && thread.preempted) {
            runQueue.add(thread);
        }
    }

    /** Charges {@code running} the surcharge for polling. Its frames must be in its stack. */
    private void throttleBusyWait(GuestThread running) {
        chargeEvents(running);
        if (!time.hasForegroundTimer() || running.isSystemThread) {
            running.account.workNanos = 0;
            return;
        }
        time.applySurcharge(
                throttle.computeSurcharge(running, accounting.getAllocatedBytes(running), getThreadCount()));
    }

    /** Traps, without ending the time slice, if an action needs the frames of {@code running} in its stack. */
    private void pollSafepoint(GuestThread running) {
        if (running.account.isSampleDue() && time.hasForegroundTimer()) {
            runAtSafepoint(() -> throttleBusyWait(running));
        }
        if (!trapHandler.safepointActions.isEmpty()) {
            throw new Restart();
        }
    }

    /** Runs {@code action} between two instructions: at the next trap, or at this poll if a poll listener calls it. */
    public void runAtSafepoint(Runnable action) {
        trapHandler.safepointActions.add(action);
    }

    private void grantEvents(GuestThread thread) {
        uncontended = runQueue.isEmpty() && !time.hasForegroundTimer() && readers.isEmpty();
        thread.setCounting(!uncontended || !pollListeners.isEmpty());
        if (hasPendingRequest()) {
            thread.setCounting(true);
        }
        thread.eventBudget = uncontended ? EVENTS_PER_POLL : Math.min(remainingSliceEvents, EVENTS_PER_POLL);
        thread.backEdgeBudget = BACK_EDGES_PER_POLL;
        thread.preempted = true;
        remainingSliceEvents -= uncontended ? 0 : thread.eventBudget;
        eventsCharged = thread.eventBudget;
        eventsAtLastPoll = -1;
    }

    /** Called when {@code eventBudget} runs out. Traps if the time slice has ended and another thread is runnable. */
    void pollOnEvent(GuestThread thread) {
        poll(thread);
        if (hasPendingRequest() || (remainingSliceEvents == 0 && !runQueue.isEmpty())) {
            throw Restart.withYield();
        }
        remainingSliceEvents = remainingSliceEvents == 0 ? runQueue.chooseSliceLength() : remainingSliceEvents;
        grantEvents(thread);
        pollSafepoint(thread);
        thread.eventBudget--;
    }

    /** Called when {@code backEdgeBudget} runs out. Returns whether {@code thread} must yield. */
    public boolean pollOnBackEdge(GuestThread thread) {
        boolean hadNoEvents = thread.eventBudget == eventsAtLastPoll;
        eventsAtLastPoll = thread.eventBudget;
        thread.backEdgeBudget = BACK_EDGES_PER_POLL;
        if (!uncontended) {
            chargeWork(thread, BACK_EDGES_PER_POLL * VirtualTime.BACK_EDGE_NANOS);
            backEdgesAdvancedTime = true;
        }
        boolean wokeAnother = poll(thread);
        boolean yields = wokeAnother || (hadNoEvents && !runQueue.isEmpty());
        if (yields && hostEnvironment.getNondeterminismSources().contains(NondeterminismSource.THREADS)) {
            hostEnvironment.recordNondeterminism(NondeterminismSource.LOOP_TIMING);
        }
        if (yields || hasPendingRequest()) {
            return true;
        }
        pollSafepoint(thread);
        return false;
    }

    /** Runs the poll listeners, fires expired timers and checks for input. Returns whether it woke a thread. */
    private boolean poll(GuestThread running) {
        chargeEvents(running);
        for (int i = 0; i < pollListeners.size(); i++) {
            pollListeners.get(i).run();
        }
        deadlocked |= readers.isEmpty() && deadlockWatchdog.hasTimedOut(time.getNanos());
        boolean fired = time.fireExpiredTimers(synchronizer::cancelWait);
        if (fired && backEdgesAdvancedTime) {
            hostEnvironment.recordNondeterminism(NondeterminismSource.LOOP_TIMING);
        }
        if (readers.isEmpty() || !hasInput()) {
            return fired;
        }
        wakeReaders();
        return true;
    }

    /** No thread is runnable: waits for input or a signal, or advances virtual time to the next timer. */
    private void awaitRunnableThread() {
        throttle.reset();
        Timer timer = time.hasForegroundTimer() ? time.peekTimer() : null;
        long deadline = timer == null ? HostIo.NO_DEADLINE : timer.hostDeadline();
        if (!readers.isEmpty() && hostEnvironment.awaitInput(deadline, this::hasPendingRequest)) {
            wakeReaders();
        } else if (timer != null) {
            time.advanceToDeadline(timer);
            time.fireExpiredTimers(synchronizer::cancelWait);
        } else if (readers.isEmpty() && signals.isAwaited()) {
            hostEnvironment.awaitTime(HostIo.NO_DEADLINE, this::hasPendingRequest);
        } else {
            deadlocked = readers.isEmpty();
        }
    }

    /** Charges the running thread for {@code System.gc}, which is one event but takes far longer than any other. */
    public void chargeExplicitCollection() {
        GuestThread running = current;
        if (running != null && time.hasForegroundTimer()) {
            chargeWork(running, VirtualTime.EXPLICIT_COLLECTION_NANOS);
        }
    }

    private void chargeWork(GuestThread running, long nanos) {
        time.advance(nanos);
        running.account.workNanos += nanos;
    }

    /** Charges the events of {@code running} to virtual time, and returns that time. System threads are not charged. */
    long chargeEvents(GuestThread running) {
        int events = Math.max(0, running.eventBudget);
        chargeWork(
                running,
                running.isSystemThread || uncontended ? 0 : (eventsCharged - events) * VirtualTime.EVENT_NANOS);
        eventsCharged = events;
        return time.getNanos();
    }

    /** Charges {@code running} for reading the clock or yielding, and returns virtual time. */
    public long chargePoll(GuestThread running) {
        time.advance(running.isSystemThread ? 0 : VirtualTime.POLL_NANOS);
        return chargeEvents(running);
    }

    /** {@code Thread.yield}. Returns whether another thread is runnable. */
    boolean requestYield(GuestThread running) {
        chargePoll(running);
        poll(running);
        return !runQueue.isEmpty();
    }

    /** Suspends {@code thread} until {@link #wake}. The caller throws the result. */
    public Trap suspend(GuestThread thread) {
        return suspend(thread, WaitReason.VM);
    }

    /**
     * Suspends {@code thread} while {@code initializingThread} initializes {@code type}. The caller throws the result.
     */
    public Trap awaitInitialization(GuestThread thread, GuestClass type, GuestThread initializingThread) {
        thread.awaitedClass = type;
        thread.initializingThread = initializingThread;
        return suspend(thread, WaitReason.CLASS);
    }

    /** Returns if reading standard input will not block the host thread, and otherwise traps until it will not. */
    public void requireInput(GuestThread thread) {
        if (!hasInput()) {
            readers.add(thread);
            throw suspend(thread, WaitReason.INPUT);
        }
    }

    /** Ends the wait of the thread with this id, if it is waiting for standard input. */
    public void interruptInput(long threadId) {
        GuestThread reader = threads.findThread(threadId);
        if (reader != null && readers.remove(reader)) {
            reader.inputInterrupted = true;
            wake(reader);
        }
    }

    /** Suspends a native for {@code nanos}; see {@link GuestThread#takeHasWaited}. The caller throws the result. */
    public Trap delay(GuestThread thread, long nanos) {
        setTimer(thread, nanos, false);
        thread.hasWaited = true;
        return suspend(thread, WaitReason.SLEEP);
    }

    private boolean hasInput() {
        return hostEnvironment.awaitInput(hostEnvironment.computeDeadline(0), this::hasPendingRequest);
    }

    private void wakeReaders() {
        for (GuestThread reader : readers) {
            wake(reader);
        }
        readers.clear();
    }

    Trap suspend(GuestThread thread, WaitReason reason) {
        thread.preempted = false;
        setWaitReason(thread, reason);
        return Restart.withYield();
    }

    /** Call before {@link #suspend}, to end the wait after {@code nanos} of virtual time. */
    void setTimer(GuestThread running, long nanos, boolean isBackground) {
        chargeEvents(running);
        running.timer = time.addTimer(running, nanos, isBackground || running.isSystemThread);
    }

    void cancelTimer(GuestThread thread) {
        if (thread.timer != null) {
            time.cancelTimer(thread.timer);
            thread.timer = null;
        }
    }

    public void wake(GuestThread thread) {
        // A time slice of each throttled thread would make a sleeper very late.
        boolean hasPriority =
                throttle.isActive() && thread.timer != null && thread.timer.virtualDeadline() <= time.getNanos();
        cancelTimer(thread);
        setWaitReason(thread, WaitReason.NONE);
        thread.getBlocker().ref = 0;
        thread.awaitedClass = null;
        thread.initializingThread = null;
        if (hasPriority) {
            runQueue.addWithPriority(thread);
        } else {
            runQueue.add(thread);
        }
        GuestThread waker = current;
        if (uncontended && waker != null) {
            // A system thread, such as the Reference Handler, runs at once, unless that would change how the program's
            // threads interleave.
            remainingSliceEvents = thread.isSystemThread ? 0 : remainingSliceEvents;
            grantEvents(waker);
        }
    }

    void setWaitReason(GuestThread thread, WaitReason reason) {
        accounting.recordTransition(thread, reason);
        thread.waitReason = reason;
        synchronizer.getThreadObjects().updateStatus(thread);
    }

    /** Makes {@link #runUntilDone} throw {@link VmStoppedException} at the next poll. Any host thread may call it. */
    public void stop(String reason) {
        stopReason = reason;
        requestPoll();
    }

    /** Makes the running thread count events until it polls, even if it is uncontended. Any host thread may call it. */
    void requestPoll() {
        GuestThread running = current;
        if (running != null) {
            running.setCounting(true);
        }
    }

    /** Whether {@link #runUntilDone} has something to do before any thread may continue. */
    private boolean hasPendingRequest() {
        return deadlocked || stopReason != null || signals.hasPending();
    }

    /**
     * Runs {@code listener} at every poll. Polls are at the same points in every run. It must not modify guest state.
     */
    public void addPollListener(Runnable listener) {
        pollListeners.add(listener);
    }

    /** Calls {@code listener} with each exception, once its thread is at the handler or has no frames left. */
    public void setUnwindListener(ObjIntConsumer<GuestThread> listener) {
        trapHandler.unwindListener = listener;
    }

    /** Runs host code that allocates, outside any instruction. It runs again if it needs a collection. */
    public void runAllocating(Runnable action) {
        try {
            action.run();
        } catch (AllocationFailure request) {
            trapHandler.collectAndRetry(request, action);
        }
    }

    /** Allocates the errors that are thrown when no memory is left to construct one. */
    public void preallocateErrors() {
        runAllocating(trapHandler::preallocateErrors);
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        // The VM sets the main thread's roots between time slices too.
        threads.rememberThread(mainThread);
        threads.rememberThread(Objects.requireNonNullElse(current, mainThread));
        threads.visitRoots(visitor);
        synchronizer.onObjectsMoved();
    }
}
