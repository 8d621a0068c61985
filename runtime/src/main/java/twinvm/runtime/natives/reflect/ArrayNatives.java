package twinvm.runtime.natives.reflect;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.FieldLayout;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.NameSyntax;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.ops.ArrayAllocation;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.trap.GuestFault;

/** The natives of {@code java.lang.reflect.Array}, except the two that box. */
final class ArrayNatives {
    /** The descriptors of the numeric types other than {@code char}. Each widens to those after it (JLS §5.1.2). */
    private static final String WIDENING_ORDER = "BSIJFD";

    private ArrayNatives() {}

    static @Nullable NativeMethod bind(GuestMethod method) {
        String descriptor = method.getDescriptor();
        return switch (method.getName()) {
            case "getLength" -> ArrayNatives::getLength;
            case "newArray" ->
                call -> ArrayAllocation.newArray(
                        call.thread().heap, getArrayClass(call, 1).getLayout().getShape(), call.getInt(1));
            case "multiNewArray" -> ArrayNatives::newNestedArray;
            case "getBoolean", "getByte", "getChar", "getShort", "getInt", "getLong", "getFloat", "getDouble" -> {
                char resultType = descriptor.charAt(descriptor.length() - 1);
                yield call -> getElement(call, resultType);
            }
            case "setBoolean", "setByte", "setChar", "setShort", "setInt", "setLong", "setFloat", "setDouble" -> {
                char valueType = descriptor.charAt(descriptor.indexOf(')') - 1);
                yield NativeMethod.ofVoid(call -> setElement(call, valueType));
            }
            default -> null;
        };
    }

    private static long getLength(NativeCall call) {
        if (!call.getClassOf(call.getReference(0)).isArray()) {
            throw new GuestFault(IllegalArgumentException.class, "Argument is not an array");
        }
        return ObjectLayout.getLength(call.getMemory(), call.getReference(0));
    }

    private static long getElement(NativeCall call, char resultType) {
        char type = checkElement(call);
        int shift = FieldLayout.getElementShift(type);
        long bits = PackedBytes.get(call.getMemory(), getElementPosition(call, shift), 1 << shift);
        return widen(type == 'C' ? (char) bits : bits, type, resultType);
    }

    private static void setElement(NativeCall call, char valueType) {
        char type = checkElement(call);
        int shift = FieldLayout.getElementShift(type);
        long bits = valueType == 'J' || valueType == 'D' ? call.getLong(2) : call.getInt(2);
        PackedBytes.put(call.getMemory(), getElementPosition(call, shift), 1 << shift, widen(bits, valueType, type));
    }

    /** Checks the array and the index in the first two arguments, and returns the descriptor of the element type. */
    private static char checkElement(NativeCall call) {
        long length = getLength(call);
        GuestClass type = call.getClassOf(call.getReference(0));
        if (!type.getComponentType().isPrimitive()) {
            throw new GuestFault(IllegalArgumentException.class, "Argument is not an array of primitive type");
        }
        if (call.getInt(1) < 0 || call.getInt(1) >= length) {
            throw new GuestFault(ArrayIndexOutOfBoundsException.class, null);
        }
        return type.getName().charAt(1);
    }

    private static long getElementPosition(NativeCall call, int shift) {
        return PackedBytes.getElementsPosition(call.getReference(0)) + ((long) call.getInt(1) << shift);
    }

    /** Converts a value, as a frame holds it, between the types with the descriptors {@code from} and {@code to}. */
    private static long widen(long bits, char from, char to) {
        if (from == to) {
            return bits;
        }
        if (from == 'Z' || WIDENING_ORDER.indexOf(to) <= WIDENING_ORDER.indexOf(from == 'C' ? 'S' : from)) {
            throw new GuestFault(IllegalArgumentException.class, "argument type mismatch");
        }
        return switch (to) {
            case 'F' -> Float.floatToRawIntBits((float) bits);
            case 'D' ->
                Double.doubleToRawLongBits(from == 'F' ? (double) Float.intBitsToFloat((int) bits) : (double) bits);
            default -> bits;
        };
    }

    private static long newNestedArray(NativeCall call) {
        long[] lengths = new long[ArrayOps.getLength(call.getMemory(), call.getReference(1))];
        if (lengths.length == 0 || lengths.length > NameSyntax.MAX_DIMENSIONS) {
            throw new GuestFault(IllegalArgumentException.class, null);
        }
        Arrays.setAll(lengths, i -> ArrayOps.get(call.getMemory(), call.getReference(1), i));
        return ArrayAllocation.newNestedArray(call.thread().heap, getArrayClass(call, lengths.length), lengths);
    }

    private static GuestClass getArrayClass(NativeCall call, int dimensions) {
        GuestClass type = call.getClassArgument(0);
        boolean isVoid = type.isPrimitive() && type.getName().equals("void");
        if (isVoid || type.getName().lastIndexOf('[') + 1 + dimensions > NameSyntax.MAX_DIMENSIONS) {
            throw new GuestFault(IllegalArgumentException.class, null);
        }
        for (int i = 0; i < dimensions; i++) {
            type = call.thread().methodArea.getArrayClass(type);
        }
        return type;
    }
}
