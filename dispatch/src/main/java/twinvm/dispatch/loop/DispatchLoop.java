package twinvm.dispatch.loop;

import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.Trap;

/** A generated switch loop. It keeps the thread's {@code pc} and {@code fp} in host locals, and stores them on exit. */
public abstract class DispatchLoop {
    /** What a main loop returns after a side exit: the instruction at the thread's {@code pc} needs a single step. */
    public static final Trap SIDE_EXIT = new ExitReason("side exit");

    /** What a main loop returns after a backward jump for which it has found no back edge budget. */
    public static final Trap POLL_EXIT = new ExitReason("poll exit");

    private static final class ExitReason extends Trap {
        private static final long serialVersionUID = 1L;

        ExitReason(String name) {
            super(name);
        }
    }

    /**
     * Executes the case {@code caseNumber} for {@code first}, and continues until it fetches {@link
     * CodeSpace#EXIT_LOOP}. A single-step loop does not continue.
     *
     * @return the trap that ended the loop, {@link #SIDE_EXIT}, or null
     */
    public final @Nullable Trap run(GuestThread thread, CodeSpace space, DecodedInstruction first, int caseNumber) {
        int baseOffset = first.getMethod().getCallingConvention().computeBase(0, first.getStackTop());
        return run(
                space.words,
                thread.stack,
                thread.heap.memory,
                thread,
                space,
                first.getAddress(),
                thread.fp,
                baseOffset,
                caseNumber);
    }

    /**
     * If the loop loaded the arrays from fields, the host JIT would keep a separately decompressed pointer for each use.
     * The references come first, because it leaves a parameter on the host's stack if it arrives there. The
     * loop does not read {@code thread} before the switch: once that is known to be non-null, its fields are hoisted.
     */
    protected abstract @Nullable Trap run(
            int[] words,
            long[] stack,
            int[] memory,
            GuestThread thread,
            CodeSpace space,
            int pc,
            int fp,
            int baseOffset,
            int caseNumber);
}
