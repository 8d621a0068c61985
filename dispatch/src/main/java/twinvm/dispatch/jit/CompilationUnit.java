package twinvm.dispatch.jit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.OutOfLine;

/** What is compiled to one host method: a {@link Region} from an entry point, and the callees that it inlines. */
public final class CompilationUnit {
    /** For baseline code, the calls and loop iterations that remain until it exits to be promoted. */
    public int promotionCountdown = Tier.PROMOTION_THRESHOLD;

    final TemplateJit jit;
    final JitEntryPoint entry;
    final Tier tier;
    final Region region;

    /** All instructions of the method, by ordinal. */
    final DecodedInstruction[] instructions;

    /** If false, the code assumes that its thread is uncontended, and exits otherwise. */
    final boolean countsEvents;

    /** Whether the code checks {@link Deoptimizer#pendingTrap} after each call. */
    final boolean checksCalls;

    /** By ordinal, the binding of each call that has one. */
    final @Nullable CallBinding[] calls;

    final List<DecodedMethod> inlinedMethods;

    /** The number of instructions, including those of inlined callees. */
    final int size;

    /** The stack that it needs, with the frames that inlined callees would have. */
    final int frameSlots;

    /** The slots that deoptimization writes to the frame, in ascending order. */
    int[] spilledSlots = {};

    // The counters of RecompilationPolicy.
    int avoidableExitCount;
    int contendedExitCount;
    int unwindCount;
    int countdownExpiryCount;

    CompilationUnit(TemplateJit jit, JitEntryPoint entry, boolean countsEvents, int maxSize) {
        this.jit = jit;
        this.entry = entry;
        this.tier = entry.tier;
        this.countsEvents = countsEvents;
        this.checksCalls = entry.isOftenUnwound;
        this.region = new Region(jit, entry.start, maxSize);
        this.instructions = region.method.getInstructions().toArray(new DecodedInstruction[0]);
        this.calls = new CallBinding[instructions.length];
        // Executing an inlined call again would count its instructions or its events twice.
        boolean canInline = !jit.counting && !countsEvents;
        CallBinder binder = new CallBinder(jit, tier, canInline ? maxSize - region.instructions.size() : 0);
        int instructionCount = region.instructions.size();
        int slotCount = entry.getMethod().frameSlots;
        for (DecodedInstruction call : region.instructions) {
            if (call.getHandler().isCall()) {
                CallBinding binding = binder.bindCall(call, entry.failedSpeculations.get(call.getOrdinal()));
                calls[call.getOrdinal()] = binding;
                if (binding != null && binding.body() != null) {
                    instructionCount += binding.body().size();
                    slotCount = Math.max(
                            slotCount, call.getCalleeBase() + binding.body().frameSlots());
                }
            }
        }
        this.inlinedMethods = binder.inlinedMethods;
        this.size = instructionCount;
        this.frameSlots = slotCount;
    }

    /** Whether it is baseline code that has run often enough to be promoted along with a caller. */
    boolean isWarmBaseline() {
        return tier == Tier.BASELINE
                && (countdownExpiryCount > 0
                        || Tier.PROMOTION_THRESHOLD - promotionCountdown > Tier.CALLEE_PROMOTION_THRESHOLD);
    }

    /** What compiled code calls to deoptimize. */
    public static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        /** Takes the values of the next {@link #spilledSlots}, and returns {@code unit}. */
        public static CompilationUnit saveSlots(
                CompilationUnit unit, long first, long second, long third, long fourth) {
            unit.jit.deoptimizer.saveSlots(first, second, third, fourth);
            return unit;
        }

        /** See {@link Deoptimizer#deoptimize}. */
        public static long deoptimize(
                @Nullable Throwable trap, CompilationUnit unit, GuestThread thread, int fp, int ordinal)
                throws Throwable {
            return unit.jit.deoptimizer.deoptimize(trap, unit, thread, fp, ordinal);
        }
    }
}
