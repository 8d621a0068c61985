package twinvm.guest.reflect;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.reflect.Array}, with the two natives that box and unbox elements. */
final class ArraySubstitution {
    private ArraySubstitution() {}

    @Substitute
    static @Nullable Object get(Object array, int index) {
        checkIndex(array, index);
        if (array instanceof Object[] elements) {
            return elements[index];
        } else if (array instanceof boolean[] elements) {
            return elements[index];
        } else if (array instanceof byte[] elements) {
            return elements[index];
        } else if (array instanceof char[] elements) {
            return elements[index];
        } else if (array instanceof short[] elements) {
            return elements[index];
        } else if (array instanceof int[] elements) {
            return elements[index];
        } else if (array instanceof long[] elements) {
            return elements[index];
        } else if (array instanceof float[] elements) {
            return elements[index];
        }
        return ((double[]) array)[index];
    }

    @Substitute
    static void set(Object array, int index, @Nullable Object value) {
        if (array instanceof Object[] elements) {
            checkIndex(array, index);
            if (value != null && !array.getClass().getComponentType().isInstance(value)) {
                throw new IllegalArgumentException("array element type mismatch");
            }
            elements[index] = value;
        } else if (value == null && Array.getLength(array) >= 0) {
            throw new IllegalArgumentException();
        } else {
            setPrimitive(array, index, value);
        }
    }

    private static void setPrimitive(Object array, int index, @Nullable Object value) {
        if (value instanceof Integer number) {
            Array.setInt(array, index, number);
        } else if (value instanceof Long number) {
            Array.setLong(array, index, number);
        } else if (value instanceof Double number) {
            Array.setDouble(array, index, number);
        } else if (value instanceof Float number) {
            Array.setFloat(array, index, number);
        } else if (value instanceof Byte number) {
            Array.setByte(array, index, number);
        } else if (value instanceof Short number) {
            Array.setShort(array, index, number);
        } else if (value instanceof Character character) {
            Array.setChar(array, index, character);
        } else if (value instanceof Boolean flag) {
            Array.setBoolean(array, index, flag);
        } else {
            checkIndex(array, index);
            throw new IllegalArgumentException("argument type mismatch");
        }
    }

    private static void checkIndex(Object array, int index) {
        if (index >= Array.getLength(array) || index < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
    }
}
