package twinvm.runtime.ops;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.trap.GuestFault;

/** Allocates arrays. Like any allocation, these methods may trap for a collection. */
public final class ArrayAllocation {
    /** HotSpot's limit, which programs can see in the message of the error. */
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 2;

    private ArrayAllocation() {}

    public static int newArray(Heap heap, Shape shape, int length) {
        if (length < 0 || length > MAX_LENGTH) {
            throw createLengthError(length);
        }
        return heap.allocateArray(shape, length);
    }

    /** An array of arrays, with one level filled for each length. No length may be negative, used or not. */
    public static int newNestedArray(Heap heap, GuestClass type, long[] lengths) {
        for (long length : lengths) {
            if ((int) length < 0) {
                throw createLengthError((int) length);
            }
        }
        return newLevel(heap, type, lengths, 0);
    }

    private static int newLevel(Heap heap, GuestClass type, long[] lengths, int level) {
        int array = newArray(heap, type.getLayout().getShape(), (int) lengths[level]);
        for (int i = 0; level + 1 < lengths.length && i < (int) lengths[level]; i++) {
            int element = newLevel(heap, type.getComponentType(), lengths, level + 1);
            heap.storeReference(heap.getMemory(), array + ObjectLayout.ARRAY_HEADER + i, element);
        }
        return array;
    }

    /** An array of ints or references. The write barrier is harmless for an int. */
    public static int newFilledArray(Heap heap, GuestClass type, long[] elements) {
        int array = heap.allocateArray(type.getLayout().getShape(), elements.length);
        for (int i = 0; i < elements.length; i++) {
            heap.storeReference(heap.getMemory(), array + ObjectLayout.ARRAY_HEADER + i, (int) elements[i]);
        }
        return array;
    }

    private static GuestFault createLengthError(int length) {
        return length < 0
                ? new GuestFault(NegativeArraySizeException.class, Integer.toString(length))
                : new GuestFault(OutOfMemoryError.class, "Requested array size exceeds VM limit");
    }
}
