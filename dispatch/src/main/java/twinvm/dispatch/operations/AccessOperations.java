package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

import twinvm.runtime.heap.Root;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.threads.FieldStores;
import twinvm.runtime.threads.GuestThread;

/** Fields and array elements. A class keeps its static fields in one heap object. */
final class AccessOperations {
    private AccessOperations() {}

    @Implements(GET_FIELD)
    static int getField(int[] memory, int object, int offset) {
        return FieldOps.get(memory, object, offset);
    }

    @Implements(GET_FIELD_WIDE)
    static long getFieldWide(int[] memory, int object, int offset) {
        return FieldOps.getWide(memory, object, offset);
    }

    @Implements(PUT_FIELD)
    static void putField(GuestThread thread, int[] memory, int object, int value, int offset) {
        FieldStores.put(thread, memory, object, offset, value);
    }

    @Implements(PUT_FIELD_WIDE)
    static void putFieldWide(GuestThread thread, int[] memory, int object, long value, int offset) {
        FieldStores.putWide(thread, memory, object, offset, value);
    }

    @Implements(PUT_FIELD_REFERENCE)
    static void putFieldReference(GuestThread thread, int[] memory, int object, int value, int offset) {
        FieldStores.putReference(thread, memory, object, offset, value);
    }

    @Implements(GET_STATIC)
    static int getStatic(int[] memory, Root statics, int offset) {
        return memory[statics.ref + offset];
    }

    @Implements(GET_STATIC_WIDE)
    static long getStaticWide(int[] memory, Root statics, int offset) {
        return FieldOps.readWide(memory, statics.ref + offset);
    }

    @Implements(PUT_STATIC)
    static void putStatic(GuestThread thread, int[] memory, Root statics, int value, int offset) {
        FieldStores.put(thread, memory, statics.ref, offset, value);
    }

    @Implements(PUT_STATIC_WIDE)
    static void putStaticWide(GuestThread thread, int[] memory, Root statics, long value, int offset) {
        FieldStores.putWide(thread, memory, statics.ref, offset, value);
    }

    @Implements(PUT_STATIC_REFERENCE)
    static void putStaticReference(GuestThread thread, int[] memory, Root statics, int value, int offset) {
        FieldStores.putReference(thread, memory, statics.ref, offset, value);
    }

    @Rare
    @Implements(FILL_ARRAY)
    static void fillArray(int[] memory, int array, ArrayData data) {
        data.copyInto(memory, array);
    }

    @Implements(GET_ARRAY_LENGTH)
    static int getArrayLength(int[] memory, int array) {
        return ArrayOps.getLength(memory, array);
    }

    @Implements(GET_ELEMENT)
    static int getElement(int[] memory, int array, int index) {
        return ArrayOps.get(memory, array, index);
    }

    @Implements(GET_ELEMENT_WIDE)
    static long getElementWide(int[] memory, int array, int index) {
        return ArrayOps.getWide(memory, array, index);
    }

    @Implements(GET_ELEMENT_BYTE)
    static int getElementByte(int[] memory, int array, int index) {
        return ArrayOps.getByte(memory, array, index);
    }

    @Implements(GET_ELEMENT_CHAR)
    static int getElementChar(int[] memory, int array, int index) {
        return ArrayOps.getChar(memory, array, index);
    }

    @Implements(GET_ELEMENT_SHORT)
    static int getElementShort(int[] memory, int array, int index) {
        return ArrayOps.getShort(memory, array, index);
    }

    @Implements(PUT_ELEMENT)
    static void putElement(int[] memory, int array, int index, int value) {
        ArrayOps.put(memory, array, index, value);
    }

    @Implements(PUT_ELEMENT_WIDE)
    static void putElementWide(int[] memory, int array, int index, long value) {
        ArrayOps.putWide(memory, array, index, value);
    }

    @Implements(PUT_ELEMENT_BYTE)
    static void putElementByte(int[] memory, int array, int index, int value) {
        ArrayOps.putByte(memory, array, index, value);
    }

    @Implements(PUT_ELEMENT_CHAR)
    static void putElementChar(int[] memory, int array, int index, int value) {
        ArrayOps.putChar(memory, array, index, value);
    }

    @Implements(PUT_ELEMENT_REFERENCE)
    static void putElementReference(GuestThread thread, int[] memory, int array, int index, int value) {
        ArrayOps.putReference(thread.heap, thread.methodArea, memory, array, index, value);
    }
}
