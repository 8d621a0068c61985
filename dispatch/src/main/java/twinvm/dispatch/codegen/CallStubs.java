package twinvm.dispatch.codegen;

import java.util.Arrays;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.FrameNeeded;
import twinvm.runtime.threads.GuestThread;

/** The steps of a guest call. Generated code calls them by name, and the host JIT inlines them. */
public final class CallStubs {
    private CallStubs() {}

    /** Traps if the frame of {@code callee} exceeds the stack limit, or if the thread's event budget has run out. */
    public static void checkEntry(GuestThread thread, GuestMethod callee, int calleeFp) {
        if (calleeFp + callee.frameSlots > thread.stackLimit) {
            throw new FrameNeeded(callee, calleeFp);
        }
        thread.countEvent();
    }

    /** Links the frame at {@code calleeFp} to the caller's at {@code fp}, and returns the callee's entry address. */
    public static int pushFrame(
            GuestThread thread, long[] stack, GuestMethod callee, int calleeFp, int fp, int returnAddress) {
        checkEntry(thread, callee, calleeFp);
        stack[calleeFp + callee.linkSlot] = FrameCursor.packLink(fp, returnAddress);
        return callee.entry;
    }

    /** The {@code count} values from {@code stack[base]} on: the argument list of an instruction that is not a call. */
    public static long[] readArguments(long[] stack, int base, int count) {
        return Arrays.copyOfRange(stack, base, base + count);
    }
}
