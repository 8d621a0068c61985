package twinvm.runtime.threads;

import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.trap.Expanded;

/**
 * Stores to fields on behalf of guest code. Each store is a scheduling event. A time slice ends before the store, so
 * another thread can run between the read and the write of {@code count++}, as it can on a multiprocessor.
 */
public final class FieldStores {
    private FieldStores() {}

    @Expanded
    public static void put(GuestThread thread, int[] memory, int object, int offset, int value) {
        beginStore(thread, object);
        memory[object + offset] = value;
    }

    @Expanded
    public static void putWide(GuestThread thread, int[] memory, int object, int offset, long value) {
        beginStore(thread, object);
        FieldOps.writeWide(memory, object + offset, value);
    }

    @Expanded
    public static void putReference(GuestThread thread, int[] memory, int object, int offset, int value) {
        beginStore(thread, object);
        thread.heap.storeReference(memory, object + offset, value);
    }

    @Expanded
    private static void beginStore(GuestThread thread, int object) {
        FieldOps.checkNonNull(object);
        thread.countEvent();
    }
}
