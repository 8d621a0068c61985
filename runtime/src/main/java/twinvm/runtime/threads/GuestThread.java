package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.trap.OutOfLine;

/** One guest thread: its stack, its frame pointer and program counter, and its scheduling state. */
public final class GuestThread implements RootSource {
    /** Why a thread is or is not able to run. */
    public enum State {
        RUNNABLE,
        /** Waits to enter a monitor. */
        BLOCKED,
        /** Waits for another thread or for a deadline. */
        WAITING,
        TERMINATED
    }

    /** What {@code -Xss} counts for each slot. */
    public static final int SLOT_BYTES = Long.BYTES;

    private static final int INITIAL_STACK_SLOTS = 128;

    // Operations and generated code use these on every instruction, so they are public fields.

    public final Heap heap;
    public final MethodArea methodArea;
    public final GuestObjects objects;
    public final LockStack lockStack = new LockStack(this);

    /** The frames, in the layout that {@link FrameCursor} shows. The array is replaced when it grows. */
    public long[] stack = new long[INITIAL_STACK_SLOTS];
    /**
     * The start of the top frame. While an engine runs the thread, it may cache this, {@link #pc} and {@link
     * #stackLimit}.
     */
    public int fp;
    /** The address of the top frame's current instruction. */
    public int pc;
    /** A call whose frame would end beyond this slot traps. */
    public int stackLimit;
    /** The calls and field stores that remain until the next poll. Every machine executes exactly the same ones. */
    public int eventBudget;
    /** The back edges that remain until the next poll, which preempts a loop that has no events. */
    public int backEdgeBudget;

    /** False while the thread is uncontended, because its events then affect no scheduling decision. */
    public boolean countsEvents;
    /** The same for back edges. It is volatile because another host thread sets it to stop even an empty loop. */
    public volatile boolean countsBackEdges;
    /** Whether some frames are in compiled code, and not yet in {@link #stack}. */
    public boolean inCompiledCode;

    final Scheduler scheduler;

    private final Root object = new Root();
    private final Root blocker = new Root();
    private final Root uncaughtException = new Root();
    private final int maxSlots;

    /** Unique within the VM and never zero. It is unrelated to {@code Thread.getId}. */
    final long id;

    final BusyWaitThrottle.Account account = new BusyWaitThrottle.Account();
    public final ThreadCounters counters = new ThreadCounters();

    public WaitReason waitReason = WaitReason.NONE;

    @Nullable
    SwitchCause switchCause;

    Synchronizer.EntryState entryState = Synchronizer.EntryState.NONE;
    VirtualTime.@Nullable Timer timer;

    /** While the wait reason is {@link WaitReason#CLASS}, the class that {@link #initializingThread} is initializing. */
    @Nullable
    GuestClass awaitedClass;

    @Nullable
    GuestThread initializingThread;

    /** Whether the current instruction has already waited, and is running again because the wait is over. */
    public boolean hasWaited;

    /** Whether its wait for standard input was ended because the channel is closing. */
    boolean inputInterrupted;

    boolean wasNotified;
    boolean hasPermit;

    /** Whether the thread was still runnable when its time slice ended. */
    boolean preempted;

    /** The number of further allocations that may use the heap's reserve instead of waiting for a collection. */
    public int reserveAllocations;

    /** Whether it works for the VM or the library, like the Reference Handler, and not for the program. */
    public boolean isSystemThread = true;

    public final boolean isVirtual;
    boolean terminated;
    boolean hasFrames;
    long result;

    /**
     * While an {@link OutOfMemoryError} or {@link StackOverflowError} is being constructed, the {@code fp} of the first
     * frame that may exceed the limits; otherwise {@link Integer#MAX_VALUE}.
     */
    int errorConstructionFp = Integer.MAX_VALUE;

    GuestThread(Scheduler scheduler, long id, long stackBytes, boolean isVirtual) {
        this.scheduler = scheduler;
        this.id = id;
        this.isVirtual = isVirtual;
        this.objects = scheduler.objects;
        this.heap = objects.getHeap();
        this.methodArea = objects.getMethodArea();
        this.maxSlots = (int) Math.min(stackBytes / SLOT_BYTES, GuestMethod.UNPREPARED / 2);
    }

    public ExecutionEngine getEngine() {
        return scheduler.getEngine();
    }

    /** Returns if this thread may use {@code type}, and otherwise traps to initialize it. */
    public void requireInitialized(GuestClass type) {
        scheduler.callbacks.requireInitialized(this, type);
    }

    /** See {@link #id}. */
    public long getId() {
        return id;
    }

    /** Returns and clears {@link #hasWaited}. */
    public boolean takeHasWaited() {
        boolean result = hasWaited;
        hasWaited = false;
        return result;
    }

    /** Returns and clears {@link #inputInterrupted}. */
    public boolean takeInputInterrupt() {
        boolean result = inputInterrupted;
        inputInterrupted = false;
        return result;
    }

    /** The guest's {@code Thread}. */
    public Root getObject() {
        return object;
    }

    /** The object whose monitor or notification the thread waits for. */
    public Root getBlocker() {
        return blocker;
    }

    /** The exception that ended the thread's first frame, or null. */
    public Root getUncaughtException() {
        return uncaughtException;
    }

    public State getState() {
        if (terminated) {
            return State.TERMINATED;
        }
        return waitReason == WaitReason.NONE
                ? State.RUNNABLE
                : waitReason == WaitReason.MONITOR ? State.BLOCKED : State.WAITING;
    }

    /** What {@code Thread.getState} says of a live thread. */
    Thread.State getVisibleState() {
        return waitReason.toThreadState(timer != null);
    }

    public boolean hasFrames() {
        return hasFrames;
    }

    /** The size of the stack that {@code -Xss} allows. */
    public int getMaxSlots() {
        return maxSlots;
    }

    long getReservedBytes() {
        return isVirtual ? 0 : (long) maxSlots * SLOT_BYTES;
    }

    /** Counts a call or a field store that is about to execute. Traps if the thread must yield. */
    public void countEvent() {
        if (countsEvents) {
            consumeEvent();
        }
    }

    public void consumeEvent() {
        if (eventBudget <= 0) {
            SlowPath.pollOnEvent(this);
        } else {
            eventBudget--;
        }
    }

    /** Counts a back edge that has been taken. Traps if the thread must yield. */
    public void consumeBackEdge() {
        if (--backEdgeBudget < 0) {
            SlowPath.pollOnBackEdge(this);
        }
    }

    void setCounting(boolean enabled) {
        countsEvents = enabled;
        countsBackEdges = enabled;
    }

    /** For a native that reads the stack: traps, if necessary, so that compiled frames are written to it first. */
    public void requireFrames() {
        if (inCompiledCode) {
            throw Restart.FRAMES_REQUIRED;
        }
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        visitor.setHolder("a thread");
        object.ref = visitor.visit(object.ref);
        blocker.ref = visitor.visit(blocker.ref);
        uncaughtException.ref = visitor.visit(uncaughtException.ref);
        lockStack.visitRoots(visitor);
        if (hasFrames) {
            FrameCursor frames = new FrameCursor(this);
            do {
                frames.visitReferences(visitor);
            } while (frames.moveToCaller());
        }
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static void pollOnEvent(GuestThread thread) {
            thread.eventBudget--;
            thread.scheduler.pollOnEvent(thread);
        }

        static void pollOnBackEdge(GuestThread thread) {
            if (thread.scheduler.pollOnBackEdge(thread)) {
                throw Restart.withYield();
            }
        }
    }

    /** Whether the VM is constructing an {@code OutOfMemoryError} or a {@code StackOverflowError} on this thread. */
    boolean isConstructingError() {
        return errorConstructionFp != Integer.MAX_VALUE;
    }

    /** Returns why the thread's last time slice ended, or null while it is running. */
    public @Nullable SwitchCause getSwitchCause() {
        return switchCause;
    }
}
