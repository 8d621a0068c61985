package twinvm.runtime.natives.lang;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.trap.GuestFault;

/** {@code System.arraycopy}, with HotSpot's order of checks and its messages. */
final class ArrayCopy {
    private ArrayCopy() {}

    static long run(NativeCall call) {
        int[] memory = call.getMemory();
        int source = call.getReference(0);
        int sourceIndex = call.getInt(1);
        int target = call.getReference(2);
        int targetIndex = call.getInt(3);
        int length = call.getInt(4);
        GuestClass sourceType = call.getClassOf(source);
        GuestClass targetType = call.getClassOf(target);
        if (sourceType != targetType || !sourceType.isArray()) {
            checkTypes(sourceType, targetType);
        }
        if ((sourceIndex | targetIndex | length) < 0
                || length > ObjectLayout.getLength(memory, source) - sourceIndex
                || length > ObjectLayout.getLength(memory, target) - targetIndex) {
            throw createBoundsFault(call, getElementTypeName(sourceType));
        }
        if (sourceType.getComponentType().isPrimitive()) {
            copyPrimitives(
                    memory,
                    source,
                    sourceIndex,
                    target,
                    targetIndex,
                    length,
                    sourceType.getLayout().getShape().getLog2ElementBytes());
            return 0;
        }
        int first = source + ObjectLayout.ARRAY_HEADER + sourceIndex;
        int storableCount =
                sourceType.isSubtypeOf(targetType) ? length : countStorable(call, first, length, targetType);
        if (storableCount > 0) {
            System.arraycopy(memory, first, memory, target + ObjectLayout.ARRAY_HEADER + targetIndex, storableCount);
            call.getHeap().markCards(target + ObjectLayout.ARRAY_HEADER + targetIndex, storableCount);
        }
        if (storableCount < length) {
            throw createElementMismatchFault(sourceType.getComponentType(), targetType.getComponentType());
        }
        return 0;
    }

    private static void copyPrimitives(
            int[] memory, int source, int sourceIndex, int target, int targetIndex, int length, int shift) {
        PackedBytes.copy(
                memory,
                PackedBytes.getElementsPosition(source) + ((long) sourceIndex << shift),
                memory,
                PackedBytes.getElementsPosition(target) + ((long) targetIndex << shift),
                (long) length << shift);
    }

    private static int countStorable(NativeCall call, int first, int length, GuestClass targetType) {
        for (int i = 0; i < length; i++) {
            int element = call.getMemory()[first + i];
            if (element != 0 && !call.getClassOf(element).isSubtypeOf(targetType.getComponentType())) {
                return i;
            }
        }
        return length;
    }

    private static void checkTypes(GuestClass source, GuestClass target) {
        if (!source.isArray()) {
            throw createStoreFault("source type " + source + " is not an array");
        }
        if (!target.isArray()) {
            throw createStoreFault("destination type " + target + " is not an array");
        }
        if (source.getComponentType().isPrimitive() || target.getComponentType().isPrimitive()) {
            throw createTypeMismatchFault(getElementTypeName(source), getElementTypeName(target));
        }
    }

    private static String getElementTypeName(GuestClass array) {
        return array.getComponentType().isPrimitive() ? array.getComponentType().getName() : "object array";
    }

    private static GuestFault createElementMismatchFault(GuestClass source, GuestClass target) {
        return target.isSubtypeOf(source)
                ? createStoreFault("element type mismatch: can not cast one of the elements of " + source
                        + "[] to the type of the destination array, " + target)
                : createTypeMismatchFault(source.getJavaName(), target.getJavaName());
    }

    private static GuestFault createTypeMismatchFault(String source, String target) {
        return createStoreFault("type mismatch: can not copy " + source + "[] into " + target + "[]");
    }

    private static GuestFault createStoreFault(String detail) {
        return new GuestFault(ArrayStoreException.class, "arraycopy: " + detail);
    }

    private static GuestFault createBoundsFault(NativeCall call, String element) {
        int sourceLength = ObjectLayout.getLength(call.getMemory(), call.getReference(0));
        String inSource = " out of bounds for " + element + "[" + sourceLength + "]";
        String inTarget = " out of bounds for " + element + "["
                + ObjectLayout.getLength(call.getMemory(), call.getReference(2)) + "]";
        long sourceIndex = call.getInt(1);
        long targetIndex = call.getInt(3);
        int length = call.getInt(4);
        String detail;
        if (sourceIndex < 0) {
            detail = "source index " + sourceIndex + inSource;
        } else if (targetIndex < 0) {
            detail = "destination index " + targetIndex + inTarget;
        } else if (length < 0) {
            detail = "length " + length + " is negative";
        } else if (sourceIndex + length > sourceLength) {
            detail = "last source index " + (sourceIndex + length) + inSource;
        } else {
            detail = "last destination index " + (targetIndex + length) + inTarget;
        }
        return new GuestFault(ArrayIndexOutOfBoundsException.class, "arraycopy: " + detail);
    }
}
