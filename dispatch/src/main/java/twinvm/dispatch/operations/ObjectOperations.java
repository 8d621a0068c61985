package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.ops.ArrayAllocation;
import twinvm.runtime.ops.TypeOps;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.GuestThrow;

/** Allocation, type checks, monitors and throwing. */
final class ObjectOperations {
    private ObjectOperations() {}

    @Implements(NOP)
    static void nop() {}

    /**
     * Neither parameter is an operand: see {@link ParameterRole}. {@code shape} holds the class's id, instance size and
     * reference offsets; {@code InstructionLinker} stores it as the instruction's resolved constant.
     */
    @Implements(NEW_INSTANCE)
    static int newInstance(Heap heap, Shape shape) {
        return heap.allocate(shape);
    }

    @Implements(NEW_ARRAY)
    static int newArray(Heap heap, int length, Shape shape) {
        return ArrayAllocation.newArray(heap, shape, length);
    }

    @Rare
    @Implements(NEW_MULTI_ARRAY)
    static int newMultiArray(Heap heap, long[] lengths, GuestClass type) {
        return ArrayAllocation.newNestedArray(heap, type, lengths);
    }

    @Rare
    @Implements(NEW_FILLED_ARRAY)
    static int newFilledArray(Heap heap, long[] elements, GuestClass type) {
        return ArrayAllocation.newFilledArray(heap, type, elements);
    }

    @Implements(IS_INSTANCE)
    static int isInstance(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        return TypeOps.instanceOf(methodArea, memory, object, type);
    }

    @Implements(CHECK_CAST)
    static void checkCast(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        TypeOps.checkCast(methodArea, memory, object, type);
    }

    @Rare
    @Implements(ENTER_MONITOR)
    static void enterMonitor(GuestThread thread, int[] memory, int object) {
        thread.lockStack.enter(memory, object);
    }

    @Rare
    @Implements(EXIT_MONITOR)
    static void exitMonitor(GuestThread thread, int[] memory, int object) {
        thread.lockStack.exit(memory, object);
    }

    /** Starts a static synchronized method. */
    @Rare
    @Implements(ENTER_CLASS_MONITOR)
    static void enterClassMonitor(GuestThread thread, int[] memory, Root mirror) {
        thread.lockStack.enter(memory, mirror.ref);
    }

    /** Ends a synchronized method. */
    @Rare
    @Implements(EXIT_METHOD_MONITOR)
    static void exitMethodMonitor(GuestThread thread, int[] memory) {
        thread.lockStack.exitInnermost(memory);
    }

    @Implements(THROW_EXCEPTION)
    static GuestThrow throwException(int exception) {
        return new GuestThrow(exception);
    }
}
