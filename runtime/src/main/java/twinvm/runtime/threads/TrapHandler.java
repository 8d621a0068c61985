package twinvm.runtime.threads;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.AllocationFailure;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;

/** Runs one time slice of a thread, and handles the traps that the engine returns. */
final class TrapHandler {
    private final Heap heap;
    private final HostEnvironment hostEnvironment;
    private final RuntimeCallbacks callbacks;
    private final ExceptionRaiser raiser;

    @Nullable
    ObjIntConsumer<GuestThread> unwindListener;

    /** Runs before the engine next does, when all frames are in their stacks and all counters are exact. */
    final Queue<Runnable> safepointActions = new ArrayDeque<>();

    TrapHandler(GuestObjects objects, HostEnvironment hostEnvironment, RuntimeCallbacks callbacks) {
        this.heap = objects.getHeap();
        this.hostEnvironment = hostEnvironment;
        this.callbacks = callbacks;
        this.raiser = new ExceptionRaiser(objects);
    }

    /** Runs {@code thread} until it yields or has no frames left. */
    void runTimeSlice(GuestThread thread) {
        updateReserve(thread);
        boolean keepsRunning = true;
        while (keepsRunning && thread.hasFrames) {
            if (thread.pc == FrameCursor.RETURN_TO_VM) {
                ThreadStacks.popInterruptFrame(thread);
            } else if (!safepointActions.isEmpty()) {
                safepointActions.remove().run();
            } else {
                thread.stackLimit = ThreadStacks.getStackLimit(thread);
                Trap trap = callbacks.getEngine().run(thread);
                keepsRunning = trap == null || handleTraps(thread, trap);
            }
        }
    }

    /** Handling one trap can raise another, as when an upcall overflows the stack. */
    private boolean handleTraps(GuestThread thread, Trap first) {
        for (Trap trap = first; ; ) {
            try {
                handleTrap(thread, trap);
                return !(trap instanceof Restart restart && restart.isYield());
            } catch (Trap next) {
                trap = next;
            }
        }
    }

    private void handleTrap(GuestThread thread, Trap trap) {
        switch (trap) {
            case FrameNeeded call -> ThreadStacks.reserveFrame(thread, call.getCallee(), call.getFp());
            case AllocationFailure _ when thread.reserveAllocations > 0 -> stepInReserve(thread);
            case AllocationFailure request ->
                collectAndRetry(request, () -> callbacks.getEngine().step(thread));
            case GuestThrow thrown -> unwind(thread, thrown.getException());
            case GuestFault fault -> raiseException(thread, fault);
            case Upcall call
            when call.isTailCall() -> ThreadStacks.pushTailCallFrame(thread, call.getMethod(), call.getArguments());
            case Upcall call -> ThreadStacks.pushInterruptFrame(thread, call.getMethod(), call.getArguments());
            case Restart restart -> restartInstruction(thread, restart);
            default ->
                throw new IllegalStateException(
                        "no handler for " + trap.getClass().getName(), trap);
        }
    }

    private void restartInstruction(GuestThread thread, Restart restart) {
        Runnable action = restart.getAction();
        if (action != null) {
            action.run();
        }
        if (restart.finishesInstruction()) {
            thread.pc = callbacks.getEngine().getCodeAt(thread.pc).getNextPc(thread.pc);
        }
    }

    private void stepInReserve(GuestThread thread) {
        thread.reserveAllocations--;
        heap.setReserveEnabled(true);
        try {
            callbacks.getEngine().step(thread);
        } finally {
            updateReserve(thread);
        }
    }

    /** Enables the heap's reserve while {@code running} constructs an out-of-memory or stack overflow error. */
    private void updateReserve(GuestThread running) {
        heap.setReserveEnabled(running.isConstructingError());
    }

    /**
     * Runs increasingly thorough collections until {@code allocation} succeeds. No other thread can allocate in
     * between.
     */
    void collectAndRetry(AllocationFailure first, Runnable allocation) {
        AllocationFailure request = first;
        try {
            for (int attempt = 0; heap.satisfyFailedAllocation(request, attempt); attempt++) {
                try {
                    allocation.run();
                    return;
                } catch (AllocationFailure again) {
                    request = again;
                }
            }
        } finally {
            heap.finishRetry();
        }
        throw new GuestFault(OutOfMemoryError.class, "Java heap space");
    }

    /** Calls guest code that constructs and throws the exception, so that it gets an accurate stack trace. */
    private void raiseException(GuestThread thread, GuestFault fault) {
        if (fault.getType() == OutOfMemoryError.class || fault.getType() == StackOverflowError.class) {
            hostEnvironment.recordNondeterminism(
                    fault.getType() == OutOfMemoryError.class
                            ? NondeterminismSource.OUT_OF_MEMORY
                            : NondeterminismSource.STACK_DEPTH);
            if (thread.isConstructingError()) {
                callbacks.getEngine().onInstructionAborted(thread.pc);
                unwind(thread, raiser.getPreallocatedError(fault));
                return;
            }
            if (fault.getType() == OutOfMemoryError.class) {
                callbacks.reportOutOfMemory(fault.getMessage());
            }
            thread.errorConstructionFp = ThreadStacks.getInterruptFp(thread);
            updateReserve(thread);
        }
        Runnable call = () -> raiser.pushRaiserFrame(thread, fault);
        try {
            call.run();
        } catch (AllocationFailure request) {
            collectAndRetry(request, call);
        }
    }

    private void unwind(GuestThread thread, int exception) {
        ThreadStacks.unwind(thread, exception);
        if (unwindListener != null) {
            unwindListener.accept(thread, exception);
        }
        if (thread.isConstructingError() && thread.fp < thread.errorConstructionFp) {
            thread.errorConstructionFp = Integer.MAX_VALUE;
            updateReserve(thread);
        }
    }

    void preallocateErrors() {
        raiser.preallocateErrors();
    }
}
