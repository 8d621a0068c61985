package twinvm.runtime.ops;

import static twinvm.runtime.heap.ObjectLayout.ARRAY_HEADER;
import static twinvm.runtime.heap.ObjectLayout.LENGTH;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Leaf;

/**
 * Reads and writes array elements, with their null and bounds checks. Bytes and chars are packed into words, first
 * element lowest. Java takes an int's shift distance modulo 32, which picks the element within its word.
 */
public final class ArrayOps {
    private ArrayOps() {}

    @Expanded
    public static int getLength(int[] memory, int array) {
        return FieldOps.get(memory, array, LENGTH);
    }

    @Expanded
    private static void checkIndex(int[] memory, int array, int index) {
        if (array == 0 || index < 0 || index >= memory[array + LENGTH]) {
            throw createAccessError(memory, array, index);
        }
    }

    /** The exception for an access to a null {@code array} or at an invalid {@code index}. */
    public static GuestFault createAccessError(int[] memory, int array, int index) {
        return array == 0
                ? GuestFault.newNullPointer()
                : new GuestFault(
                        ArrayIndexOutOfBoundsException.class,
                        "Index " + index + " out of bounds for length " + memory[array + LENGTH]);
    }

    /** An int, the bits of a float, or a reference. */
    @Expanded
    public static int get(int[] memory, int array, int index) {
        checkIndex(memory, array, index);
        return memory[array + ARRAY_HEADER + index];
    }

    @Expanded
    public static long getWide(int[] memory, int array, int index) {
        checkIndex(memory, array, index);
        return FieldOps.readWide(memory, array + ARRAY_HEADER + 2 * index);
    }

    @Expanded
    public static int getByte(int[] memory, int array, int index) {
        checkIndex(memory, array, index);
        return (byte) (memory[array + ARRAY_HEADER + (index >> 2)] >> (index << 3));
    }

    @Expanded
    public static int getChar(int[] memory, int array, int index) {
        checkIndex(memory, array, index);
        return (char) (memory[array + ARRAY_HEADER + (index >> 1)] >> (index << 4));
    }

    @Expanded
    public static int getShort(int[] memory, int array, int index) {
        return (short) getChar(memory, array, index);
    }

    @Expanded
    public static void put(int[] memory, int array, int index, int value) {
        checkIndex(memory, array, index);
        memory[array + ARRAY_HEADER + index] = value;
    }

    @Expanded
    public static void putWide(int[] memory, int array, int index, long value) {
        checkIndex(memory, array, index);
        FieldOps.writeWide(memory, array + ARRAY_HEADER + 2 * index, value);
    }

    @Expanded
    public static void putByte(int[] memory, int array, int index, int value) {
        checkIndex(memory, array, index);
        replaceBits(memory, array + ARRAY_HEADER + (index >> 2), index << 3, 0xFF, value);
    }

    /** A char or a short. */
    @Expanded
    public static void putChar(int[] memory, int array, int index, int value) {
        checkIndex(memory, array, index);
        replaceBits(memory, array + ARRAY_HEADER + (index >> 1), index << 4, 0xFFFF, value);
    }

    @Expanded
    private static void replaceBits(int[] memory, int address, int shift, int mask, int value) {
        memory[address] = (memory[address] & ~(mask << shift)) | (value & mask) << shift;
    }

    /** Arrays are covariant, so every store checks the value against the array's real element type. */
    @Expanded
    public static void putReference(Heap heap, MethodArea methodArea, int[] memory, int array, int index, int value) {
        checkIndex(memory, array, index);
        if (!canStore(methodArea, memory, array, value)) {
            throw new GuestFault(
                    ArrayStoreException.class,
                    methodArea.getClassOf(memory, value).getJavaName());
        }
        heap.storeReference(memory, array + ARRAY_HEADER + index, value);
    }

    @Leaf
    public static boolean canStore(MethodArea methodArea, int[] memory, int array, int value) {
        GuestClass elementType = methodArea.getClassOf(memory, array).componentType;
        return value == 0
                || (elementType != null && methodArea.getClassOf(memory, value).isSubtypeOf(elementType));
    }
}
