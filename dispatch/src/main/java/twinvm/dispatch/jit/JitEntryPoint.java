package twinvm.dispatch.jit;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.runtime.classes.GuestMethod;

/** An instruction at which compiled code can start: a method's entry or, for on-stack replacement, a loop header. */
public final class JitEntryPoint {
    /** What a direct call of the method runs, whether or not the method is compiled. */
    public @Nullable CompiledCode callTarget;

    final DecodedInstruction start;
    final int threshold;
    final int linkSlot;
    private final GuestMethod method;
    private final boolean isMethodEntry;

    /** The executions in the interpreter since it was last compiled. The hottest entry point is compiled first. */
    int executionCount;

    /** Whether a compilation has been requested and has not finished. */
    volatile boolean isQueued;

    @Nullable
    CompiledCode code;

    int compilationCount;

    // What earlier compilations have learned.

    Tier tier;

    /** Whether its code has often found the thread contended. */
    boolean isOftenContended;

    /** Whether the host has often unwound its code from a call. */
    boolean isOftenUnwound;

    /** Whether it is a native method that has often needed the thread's frames. */
    boolean oftenRequiresFrames;

    /** The ordinals of the calls whose speculation has often failed. The set is replaced, never modified. */
    volatile BitSet failedSpeculations = new BitSet();

    JitEntryPoint(DecodedInstruction start, int threshold, Tier tier) {
        this.start = start;
        this.threshold = threshold;
        this.tier = tier;
        this.method = start.getMethod().getMethod();
        this.linkSlot = method.linkSlot;
        this.isMethodEntry = start.getOrdinal() == 0;
    }

    GuestMethod getMethod() {
        return method;
    }

    /** Whether it is reached by a call, rather than by a jump within an active frame. */
    boolean isMethodEntry() {
        return isMethodEntry;
    }

    /** The number of slots that its code takes as host arguments. */
    int getArity() {
        return isMethodEntry() ? Math.min(getMethod().getArgumentSlotCount(), CompiledCode.MAX_ARITY) : 0;
    }

    void recordFailedSpeculation(DecodedInstruction call) {
        BitSet failed = (BitSet) failedSpeculations.clone();
        failed.set(call.getOrdinal());
        failedSpeculations = failed;
    }
}
