package twinvm.workbench.trace.recorder;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.threads.FrameCursor;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceStep.Outcome;

/** The step in progress. Its outcome is known only when the next step is about to begin. */
final class PendingStep {
    final ThreadRecorder thread;
    final TracedMethodTable.Entry method;
    final int index;
    final int frame;

    private final int fp;
    private final int pc;
    private final boolean afterGap;
    private TracedMethodTable.@Nullable Entry callee;
    private boolean entered;
    private boolean interrupted;
    private boolean returned;
    private long libraryInstructions;
    private int thrown = TraceValuePool.NONE;

    PendingStep(ThreadRecorder thread, TracedMethodTable.Entry method, int index, int frame, boolean afterGap) {
        this.thread = thread;
        this.method = method;
        this.index = index;
        this.frame = frame;
        this.fp = thread.guest.fp;
        this.pc = thread.guest.pc;
        this.afterGap = afterGap;
    }

    /** Whether the thread is about to execute this instruction again, with no recorded step in between. */
    boolean isRestarting() {
        return !returned && thrown == TraceValuePool.NONE && isAtInstruction() && !method.isJump(index);
    }

    /** Whether the thread is executing the instruction itself, and not a callee. */
    boolean isAtInstruction() {
        return thread.guest.hasFrames() && thread.guest.fp == fp && thread.guest.pc == pc;
    }

    /** Called for each instruction that the thread reaches after the step began, with that instruction's method. */
    void observeInstruction(TracedMethodTable.Entry executingMethod) {
        if (thrown != TraceValuePool.NONE) {
            return;
        }
        int depth = thread.guest.fp;
        returned |= depth < fp;
        if (depth == fp) {
            entered = false;
        } else if (!returned && !entered) {
            entered = true;
            FrameCursor frames = new FrameCursor(thread.guest);
            frames.moveToCaller();
            interrupted = frames.isInterruptedByVm();
            callee = null;
        }
        if (entered
                && !interrupted
                && callee == null
                && (executingMethod.isTraced
                        || !executingMethod.method.getOwner().isGenerated())) {
            callee = executingMethod;
        }
    }

    /** Called for each instruction of the thread that completes or throws, which is when the interpreter counts it. */
    void countInstruction(TracedMethodTable.Entry executingMethod) {
        libraryInstructions +=
                executingMethod.isTraced || executingMethod.method.getOwner().isApplication() ? 0 : 1;
    }

    void recordException(int exception) {
        thrown = thrown == TraceValuePool.NONE ? exception : thrown;
    }

    /** Whether the step ran library code, which may modify objects other than the instruction's operands. */
    boolean hasExecutedLibraryCode() {
        return libraryInstructions > 0 || (callee != null && !callee.isTraced);
    }

    TraceStep toTraceStep() {
        Outcome outcome = getOutcome();
        boolean hasWrittenValues = outcome == Outcome.DONE && !returned && thread.guest.hasFrames();
        return new TraceStep(
                thread.getIndex(),
                frame,
                outcome,
                callee == null || method.getRole(index) != AlignmentRole.CALL ? TraceStep.NONE : callee.getIndex(),
                libraryInstructions,
                thrown,
                afterGap,
                hasWrittenValues ? thread.stack.readWrittenValues() : new int[0]);
    }

    private Outcome getOutcome() {
        if (thrown != TraceValuePool.NONE) {
            return returned ? Outcome.DONE : Outcome.THREW;
        } else if (isRestarting()) {
            return Outcome.WAITING;
        } else if (returned || !thread.guest.hasFrames() || thread.guest.fp <= fp) {
            return Outcome.DONE;
        }
        return interrupted ? Outcome.INTERRUPTED : Outcome.CALLING;
    }
}
