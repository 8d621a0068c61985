package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.ops.TypeOps;
import twinvm.runtime.threads.GuestThread;

/** The operation of a call selects the callee, and that of a return yields the result. */
final class CallOperations {
    private CallOperations() {}

    @Implements(CALL_STATIC)
    static GuestMethod callStatic(GuestMethod method) {
        return method;
    }

    @Implements(CALL_DIRECT)
    static GuestMethod callDirect(int receiver, GuestMethod method) {
        return TypeOps.selectDirect(receiver, method);
    }

    @Implements(CALL_VIRTUAL)
    static GuestMethod callVirtual(MethodArea methodArea, int[] memory, int receiver, int tableIndex) {
        return TypeOps.selectVirtual(methodArea, memory, receiver, tableIndex);
    }

    @Implements(CALL_INTERFACE)
    static GuestMethod callInterface(MethodArea methodArea, int[] memory, int receiver, GuestMethod declared) {
        return TypeOps.selectInterface(methodArea, memory, receiver, declared);
    }

    @Rare
    @Implements(CALL_COMPUTED)
    static GuestMethod callComputed(int[] memory, int firstArgument, int lastArgument, CallTarget.Computed target) {
        return target.select(memory, firstArgument, lastArgument);
    }

    /**
     * The body of a native method. It may read the thread's {@code pc} and {@code fp}, which a single step has stored.
     */
    @Rare
    @Implements(RUN_NATIVE)
    static long runNative(GuestThread thread, int fp, NativeMethod method) {
        return method.invoke(new NativeCall(thread, fp));
    }

    @Implements(RETURN_VOID)
    static void returnVoid() {}

    @Implements(RETURN_VALUE)
    static int returnValue(int result) {
        return result;
    }

    @Implements(RETURN_WIDE)
    static long returnWide(long result) {
        return result;
    }
}
