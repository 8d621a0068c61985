package twinvm.runtime.threads;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.GuestFault;

/** Pushes the frames that the VM calls itself, grows stacks, and unwinds them for exceptions. */
final class ThreadStacks {
    /** The slots beyond {@code -Xss} that are available for constructing a {@link StackOverflowError}. */
    private static final int ERROR_CONSTRUCTION_SLOTS = 8192;

    private ThreadStacks() {}

    /** The last slot that the thread's frames may use without the stack growing or overflowing. */
    static int getStackLimit(GuestThread thread) {
        return Math.min(thread.stack.length, getAllowedSlots(thread));
    }

    private static int getAllowedSlots(GuestThread thread) {
        return !thread.isConstructingError()
                ? thread.getMaxSlots()
                : Math.max(thread.getMaxSlots(), thread.errorConstructionFp) + ERROR_CONSTRUCTION_SLOTS;
    }

    /**
     * Prepares {@code method}, and grows the stack for its frame at {@code fp} or throws {@link StackOverflowError}.
     */
    static void reserveFrame(GuestThread thread, GuestMethod method, int fp) {
        thread.getEngine().prepare(method);
        int end = fp + method.frameSlots;
        if (end > getAllowedSlots(thread)) {
            throw new GuestFault(StackOverflowError.class, null);
        }
        if (end > thread.stack.length) {
            thread.stack = Arrays.copyOf(thread.stack, Math.min(2 * end, getAllowedSlots(thread)));
        }
    }

    /** Where {@link #pushInterruptFrame} would put its frame: above all of the top frame, with a slot between. */
    static int getInterruptFp(GuestThread thread) {
        return thread.hasFrames
                ? thread.fp + thread.getEngine().getCodeAt(thread.pc).getMethod().frameSlots + 1
                : 1;
    }

    /** Calls {@code method}, and afterwards goes back to the thread's current instruction, if it has one. */
    static void pushInterruptFrame(GuestThread thread, GuestMethod method, long... arguments) {
        int fp = getInterruptFp(thread);
        long resume = thread.hasFrames ? FrameCursor.packLink(thread.fp, thread.pc) : FrameCursor.BOTTOM;
        pushFrame(thread, method, arguments, fp, FrameCursor.packLink(fp, FrameCursor.RETURN_TO_VM));
        thread.stack[fp - 1] = resume;
        thread.hasFrames = true;
    }

    /** Calls {@code method} from a native's frame, to return to the instruction that passes the result on. */
    static void pushTailCallFrame(GuestThread thread, GuestMethod method, long... arguments) {
        CodeMetadata caller = thread.getEngine().getCodeAt(thread.pc);
        int fp = thread.fp + caller.getMethod().linkSlot + 1;
        pushFrame(thread, method, arguments, fp, FrameCursor.packLink(thread.fp, caller.getNextPc(thread.pc)));
    }

    private static void pushFrame(GuestThread thread, GuestMethod method, long[] arguments, int fp, long link) {
        reserveFrame(thread, method, fp);
        System.arraycopy(arguments, 0, thread.stack, fp, arguments.length);
        thread.stack[fp + method.linkSlot] = link;
        thread.fp = fp;
        thread.pc = method.entry;
        method.callCount++;
    }

    /** Completes {@link #pushInterruptFrame}, once its frame has returned. */
    static void popInterruptFrame(GuestThread thread) {
        long link = thread.stack[thread.fp - 1];
        thread.result = thread.stack[thread.fp];
        thread.hasFrames = link != FrameCursor.BOTTOM;
        thread.fp = FrameCursor.unpackFp(link);
        thread.pc = FrameCursor.unpackPc(link);
    }

    /** Pops frames until one catches {@code exception} (JVMS §2.10). If none does, the thread has no frames left. */
    static void unwind(GuestThread thread, int exception) {
        GuestClass type = thread.methodArea.getClassOf(thread.heap.getMemory(), exception);
        FrameCursor frames = new FrameCursor(thread);
        do {
            CodeMetadata code = frames.getCode();
            if (frames.isInterruptedByVm()) {
                thread.getEngine().onInstructionAborted(frames.getPc());
            }
            List<CodeMetadata.ExceptionHandler> candidates = code.getExceptionHandlers(frames.getPc());
            for (int i = 0; i < candidates.size(); i++) {
                CodeMetadata.ExceptionHandler candidate = candidates.get(i);
                if (isCaughtBy(code.getMethod().getOwner().getLoader(), candidate.catchType(), type)) {
                    thread.fp = frames.getFp();
                    thread.pc = candidate.pc();
                    thread.stack[thread.fp + code.getMethod().linkSlot + 1] = exception;
                    return;
                }
            }
            if (code.holdsMonitorAt(frames.getPc()) && thread.lockStack.getEntryCount() > 0) {
                thread.lockStack.exitInnermost(thread.heap.getMemory());
            }
        } while (frames.moveToCaller());
        thread.hasFrames = false;
        thread.fp = 0;
        thread.getUncaughtException().ref = exception;
    }

    /** Compares names first: a class that the exception does not extend need not be loaded to be ruled out. */
    private static boolean isCaughtBy(ClassLoaderData loader, @Nullable String catchType, GuestClass thrown) {
        if (catchType == null) {
            return true;
        }
        for (GuestClass type = thrown; type != null; type = type.getSuperclass()) {
            if (type.getName().equals(catchType)) {
                GuestClass catchClass = loader.findLoadedClass(catchType);
                return catchClass == null || catchClass == type;
            }
        }
        return false;
    }
}
