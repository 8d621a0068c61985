package twinvm.dispatch.jit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.AllocationFailure;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.Trap;

/**
 * Reconstructs interpreter frames from the host locals of compiled code. A trap unwinds the innermost frame first. That
 * frame does not know its return address, so its frame link is deferred until the trap reaches the caller.
 *
 * <p>The host takes about a microsecond to unwind a frame. So a caller that is often unwound checks {@link #pendingTrap}
 * after each call, and its callee returns normally.
 */
public final class Deoptimizer {
    /** The number of values that one call of {@link #saveSlots} takes. */
    static final int BATCH_SIZE = 4;

    private static final int NO_CALLEE = Integer.MAX_VALUE;
    private static final int NO_LINK = -1;

    /** The frame pointer of the innermost call whose caller checks {@link #pendingTrap}. */
    public int checkedCalleeFp = NO_CALLEE;

    /** The trap that has ended the call that has just returned, or null. */
    public @Nullable Trap pendingTrap;

    private final TemplateJit jit;
    private long[] values = new long[BATCH_SIZE];
    private int valueCount;

    /** The frame that the trap has just unwound, and the index of its link unless it was never pushed. */
    private int calleeFp = NO_CALLEE;

    private int calleeLink = NO_LINK;

    Deoptimizer(TemplateJit jit) {
        this.jit = jit;
    }

    /** Takes the values of the next {@link CompilationUnit#spilledSlots}. */
    void saveSlots(long first, long second, long third, long fourth) {
        if (valueCount == values.length) {
            values = Arrays.copyOf(values, 2 * valueCount);
        }
        values[valueCount++] = first;
        values[valueCount++] = second;
        values[valueCount++] = third;
        values[valueCount++] = fourth;
    }

    /**
     * Writes the saved values to the frame at {@code fp}, which is at the instruction with
     * {@code ordinal}. Then it propagates {@code trap}, or continues in the interpreter if that is null.
     */
    long deoptimize(@Nullable Throwable trap, CompilationUnit unit, GuestThread thread, int fp, int ordinal)
            throws Throwable {
        DecodedInstruction instruction = unit.instructions[ordinal];
        int[] slots = unit.spilledSlots;
        // A callee's frame starts at its arguments, and its values there are newer.
        for (int i = 0; i < slots.length && fp + slots[i] < calleeFp; i++) {
            thread.stack[fp + slots[i]] = values[i];
        }
        valueCount = 0;
        pendingTrap = null;
        if (trap == null) {
            return jit.exitToInterpreter(thread, unit, fp, instruction);
        }
        if (calleeLink == NO_LINK) {
            thread.fp = fp;
            thread.pc = instruction.getAddress();
        } else {
            completeFrameLink(thread, FrameCursor.packLink(fp, unit.instructions[ordinal + 1].getAddress()));
            if (jit.counting) {
                jit.counters.recordExitAfter(instruction.getAddress());
            }
        }
        deferFrameLink(unit.entry.getMethod(), fp);
        if (trap instanceof Trap guestTrap) {
            jit.recompilation.recordTrap(thread, unit, guestTrap, instruction);
            return propagate(guestTrap, fp);
        }
        throw trap;
    }

    /**
     * Passes {@code trap} to the caller of the frame at {@code fp}. A collection can start under any call, and the host
     * JIT would recompile the caller for each check that it first sees succeed, so that trap is always thrown.
     */
    long propagate(Trap trap, int fp) {
        if (fp != checkedCalleeFp || trap instanceof AllocationFailure) {
            throw trap;
        }
        pendingTrap = trap;
        return 0;
    }

    /** Records that the stack holds the arguments of a call from {@code fp} on, in case its entry check traps. */
    void beginCall(int fp) {
        calleeFp = fp;
    }

    void endCall() {
        calleeFp = NO_CALLEE;
    }

    /** Records that a trap is unwinding the frame at {@code fp}, which is complete except for its link. */
    void deferFrameLink(GuestMethod method, int fp) {
        calleeFp = fp;
        calleeLink = fp + method.linkSlot;
    }

    /** Stores {@code link} in the frame that the trap has just unwound, if there is one. */
    void completeFrameLink(GuestThread thread, long link) {
        if (calleeLink != NO_LINK) {
            thread.stack[calleeLink] = link;
        }
        calleeFp = NO_CALLEE;
        calleeLink = NO_LINK;
    }
}
