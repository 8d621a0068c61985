package twinvm.runtime.threads;

import java.util.BitSet;
import twinvm.runtime.heap.RootVisitor;

/**
 * The shape of a thread's stack, which is the same on both VMs, and a cursor that walks it from the top.
 *
 * <pre>
 *              fp                           fp + linkSlot
 *              |                            |
 *   stack VM:  | arguments, other locals    | frame link | operand stack ... | outgoing arguments |
 *                                                                            ^ the callee's fp
 *   register:  | arguments, other registers | frame link | outgoing arguments |
 *                                                        ^ the callee's fp
 * </pre>
 *
 * <p>A callee's frame starts at the arguments that its caller laid out, and it leaves its result in the same place. An
 * exception arrives in the slot after the frame link, which packs the caller's {@code fp} with the return address.
 *
 * <p>The VM can also interrupt an instruction to call a method of its own, such as a class initializer. That frame
 * returns to {@link #RETURN_TO_VM}, and the slot below it holds the frame link to the instruction that must run again.
 */
public final class FrameCursor {
    /** The return address of a frame that the VM pushed. Every engine keeps an instruction here that stops it. */
    public static final int RETURN_TO_VM = 0;

    /** Marks the bottom of the stack, in place of the link below a thread's first frame. */
    static final long BOTTOM = -1;

    private final ExecutionEngine engine;
    private final long[] stack;
    private CodeMetadata code;
    private int fp;
    private int pc;
    private int calleeFp = Integer.MAX_VALUE;
    private boolean interruptedByVm;

    /** A cursor at the top frame of a thread that has one. */
    public FrameCursor(GuestThread thread) {
        this(thread, thread.fp, thread.pc);
    }

    /** Resumes a walk at a frame that is still on the stack. */
    public FrameCursor(GuestThread thread, int fp, int pc) {
        thread.requireFrames();
        this.engine = thread.getEngine();
        this.stack = thread.stack;
        this.fp = fp;
        this.pc = pc;
        this.code = engine.getCodeAt(pc);
    }

    public static long packLink(int fp, int pc) {
        return (long) fp << 32 | pc;
    }

    public static int unpackFp(long link) {
        return (int) (link >> 32);
    }

    public static int unpackPc(long link) {
        return (int) link;
    }

    public CodeMetadata getCode() {
        return code;
    }

    public int getFp() {
        return fp;
    }

    /** An address within the frame's current instruction. */
    public int getPc() {
        return pc;
    }

    /** Where the callee's frame starts. Slots from here on are no longer this frame's. */
    public int getCalleeFp() {
        return calleeFp;
    }

    /** Whether the frame above this one was pushed by the VM rather than by a call. */
    public boolean isInterruptedByVm() {
        return interruptedByVm;
    }

    /** Moves to the caller's frame, or returns false at the bottom of the stack. */
    public boolean moveToCaller() {
        long link = stack[fp + code.getMethod().linkSlot];
        interruptedByVm = unpackPc(link) == RETURN_TO_VM;
        if (interruptedByVm) {
            link = stack[fp - 1];
            if (link == BOTTOM) {
                return false;
            }
        }
        calleeFp = fp;
        fp = unpackFp(link);
        // A return address follows its call, so the address before it lies within the call.
        pc = interruptedByVm ? unpackPc(link) : unpackPc(link) - 1;
        code = engine.getCodeAt(pc);
        return true;
    }

    /** Passes each reference in this frame to {@code visitor}, and stores the address that it returns. */
    public void visitReferences(RootVisitor visitor) {
        visitor.setHolder(code.getMethod());
        BitSet references = code.getReferenceSlots(pc);
        for (int slot = references.nextSetBit(0);
                slot >= 0 && fp + slot < calleeFp;
                slot = references.nextSetBit(slot + 1)) {
            stack[fp + slot] = visitor.visit((int) stack[fp + slot]);
        }
    }
}
