package twinvm.dispatch.operations;

import java.util.Arrays;
import java.util.List;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;

/** The constant elements with which an instruction fills the start of an array. */
public final class ArrayData {
    private final int elementBytes;
    private final long[] elements;

    public ArrayData(int elementBytes, List<Number> values) {
        this.elementBytes = elementBytes;
        this.elements = new long[values.size()];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = values.get(i).longValue();
        }
    }

    private ArrayData(int elementBytes, long[] elements) {
        this.elementBytes = elementBytes;
        this.elements = elements;
    }

    /** Decodes what {@link #writeTo} encoded. */
    public static ArrayData readFrom(ByteReader in) {
        long[] elements = new long[in.readInt()];
        Arrays.setAll(elements, _ -> in.readLong());
        return new ArrayData(in.readInt(), elements);
    }

    public void writeTo(ByteWriter out) {
        out.writeInt(elements.length);
        for (long element : elements) {
            out.writeLong(element);
        }
        out.writeInt(elementBytes);
    }

    /** Copies from the last element down, so that an array that is too short is left unchanged. */
    public void copyInto(int[] memory, int array) {
        FieldOps.requireNonNull(array);
        for (int i = elements.length - 1; i >= 0; i--) {
            switch (elementBytes) {
                case Byte.BYTES -> ArrayOps.putByte(memory, array, i, (int) elements[i]);
                case Character.BYTES -> ArrayOps.putChar(memory, array, i, (int) elements[i]);
                case Integer.BYTES -> ArrayOps.put(memory, array, i, (int) elements[i]);
                default -> ArrayOps.putWide(memory, array, i, elements[i]);
            }
        }
    }
}
