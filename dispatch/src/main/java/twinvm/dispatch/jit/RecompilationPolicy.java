package twinvm.dispatch.jit;

import twinvm.dispatch.code.DecodedInstruction;
import twinvm.runtime.heap.AllocationFailure;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Restart;
import twinvm.runtime.trap.Trap;

/** Counts how compiled code is left, and has it compiled again when other code would avoid a frequent cause. */
final class RecompilationPolicy {
    /** The instructions whose compilation takes as long as {@link #exitLimit} exits do. */
    private static final int INSTRUCTIONS_PER_EXIT_LIMIT = 16;

    private static final int MAX_BACKOFF_SHIFT = 10;

    /** For this long, C2 would take the processor from baseline compilations, and the run may end before it pays off. */
    private static final long START_UP_NANOS = 2_000_000_000L;

    /** The multiple of {@link Tier#PROMOTION_THRESHOLD} at which code is promoted even then. */
    private static final int EARLY_PROMOTION_FACTOR = 24;

    private final long startNanos = System.nanoTime();
    private final CompileBroker compileBroker;
    private final int threshold;
    private final int exitLimit;

    RecompilationPolicy(CompileBroker compileBroker, int threshold) {
        this.compileBroker = compileBroker;
        this.threshold = threshold;
        this.exitLimit = threshold / TemplateJit.EXIT_THRESHOLD_DIVISOR + 1;
    }

    /** Records that the frame of {@code unit} at {@code fp} continues in the interpreter, at {@code instruction}. */
    void recordExit(GuestThread thread, CompilationUnit unit, int fp, DecodedInstruction instruction) {
        JitEntryPoint entry = unit.entry;
        if (unit.promotionCountdown < 0) {
            considerPromotion(thread, unit);
        } else if (thread.countsEvents && !unit.countsEvents) {
            if (++unit.contendedExitCount > threshold) {
                entry.isOftenContended = true;
                recompile(thread, unit);
            }
        } else if (fp + unit.frameSlots > thread.stackLimit) {
            // Only an inlined callee that is not even called would not fit.
            if (countAvoidableExit(unit)) {
                unit.region.instructions.forEach(entry::recordFailedSpeculation);
                recompile(thread, unit);
            }
        } else if (unit.calls[instruction.getOrdinal()] instanceof CallBinding call && call.isSpeculative()) {
            if (countAvoidableExit(unit)) {
                entry.recordFailedSpeculation(instruction);
                recompile(thread, unit);
            }
        } else if (unit.region.unlinkedExits.get(instruction.getOrdinal()) && countAvoidableExit(unit)) {
            recompile(thread, unit);
        }
    }

    private void considerPromotion(GuestThread thread, CompilationUnit unit) {
        if (++unit.countdownExpiryCount < EARLY_PROMOTION_FACTOR && System.nanoTime() - startNanos < START_UP_NANOS) {
            unit.promotionCountdown = Tier.PROMOTION_THRESHOLD;
        } else {
            // A running loop reaches the new code only through another exit.
            unit.promotionCountdown = Tier.PROMOTION_THRESHOLD / TemplateJit.EXIT_THRESHOLD_DIVISOR;
            unit.entry.tier = Tier.OPTIMIZED;
            recompile(thread, unit);
        }
    }

    /** Returns whether the exits have cost as much as new code would. The limit doubles with each compilation. */
    private boolean countAvoidableExit(CompilationUnit unit) {
        long limit = (long) exitLimit * (1 + unit.size / INSTRUCTIONS_PER_EXIT_LIMIT);
        if (++unit.avoidableExitCount <= limit << Math.min(unit.entry.compilationCount - 1, MAX_BACKOFF_SHIFT)) {
            return false;
        }
        unit.avoidableExitCount = 0;
        return true;
    }

    /** Records that {@code trap} has unwound the frame of {@code unit} at {@code instruction}. */
    void recordTrap(GuestThread thread, CompilationUnit unit, Trap trap, DecodedInstruction instruction) {
        JitEntryPoint entry = unit.entry;
        if (instruction.getHandler().isCall()) {
            if (!unit.checksCalls && !(trap instanceof AllocationFailure) && ++unit.unwindCount > threshold) {
                entry.isOftenUnwound = true;
                recompile(thread, unit);
            }
        } else if (trap == Restart.FRAMES_REQUIRED && !entry.oftenRequiresFrames && ++unit.unwindCount > threshold) {
            entry.oftenRequiresFrames = true;
            recompile(thread, unit);
        }
    }

    /** Does nothing if {@code unit} has been replaced already, and only an old frame was still running it. */
    private void recompile(GuestThread thread, CompilationUnit unit) {
        CompiledCode current = unit.entry.code;
        if (current != null && current.unit == unit) {
            unit.entry.executionCount += exitLimit;
            compileBroker.requestCompilation(thread, unit.entry);
        }
    }
}
