package twinvm.runtime.objects;

import java.util.List;
import java.util.function.ToIntFunction;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.ops.ArrayAllocation;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;

/**
 * Allocates guest objects and accesses their fields by name. Any method that allocates may trap. A name is looked up on
 * each access, so a hot native caches {@link GuestClass#getFieldOffset} instead.
 */
public final class GuestObjects {
    private final Heap heap;
    private final MethodArea methodArea;
    private final GuestStrings strings;
    private final Mirrors mirrors;

    /** Loads {@code String} and {@code Class}. */
    public GuestObjects(Heap heap, MethodArea methodArea) {
        this.heap = heap;
        this.methodArea = methodArea;
        this.strings = new GuestStrings(heap, methodArea);
        this.mirrors = new Mirrors(heap, methodArea);
    }

    public Heap getHeap() {
        return heap;
    }

    public MethodArea getMethodArea() {
        return methodArea;
    }

    public GuestStrings getStrings() {
        return strings;
    }

    public Mirrors getMirrors() {
        return mirrors;
    }

    /** The class of {@code object}; a guest {@link NullPointerException} if it is null. */
    public GuestClass getClassOf(int object) {
        return methodArea.getClassOf(heap.getMemory(), FieldOps.requireNonNull(object));
    }

    /** An instance with every field zero. No constructor runs. */
    public int allocate(GuestClass type) {
        return heap.allocate(type.getLayout().getShape());
    }

    /** A zeroed array of a library type, given as a descriptor such as {@code [I}. */
    public int newArray(String descriptor, int length) {
        return ArrayAllocation.newArray(
                heap, methodArea.loadLibraryClass(descriptor).getLayout().getShape(), length);
    }

    /** An array of references, with one element made from each item. */
    public <T> int newArray(String descriptor, List<T> items, ToIntFunction<T> toGuest) {
        int array = newArray(descriptor, items.size());
        for (int i = 0; i < items.size(); i++) {
            int element = toGuest.applyAsInt(items.get(i));
            heap.storeReference(heap.getMemory(), array + ObjectLayout.ARRAY_HEADER + i, element);
        }
        return array;
    }

    public int newByteArray(byte[] content) {
        int array = newArray("[B", content.length);
        PackedBytes.write(heap.getMemory(), array, 0, content, 0, content.length);
        return array;
    }

    /** The whole of a guest {@code byte[]}. */
    public byte[] readByteArray(int array) {
        return PackedBytes.read(heap.getMemory(), array, 0, ArrayOps.getLength(heap.getMemory(), array));
    }

    /** An int, anything smaller, or a reference. */
    public int getInt(int object, String field) {
        return heap.getMemory()[getFieldAddress(object, field)];
    }

    public long getLong(int object, String field) {
        return FieldOps.readWide(heap.getMemory(), getFieldAddress(object, field));
    }

    public void setInt(int object, String field, int value) {
        heap.getMemory()[getFieldAddress(object, field)] = value;
    }

    public void setLong(int object, String field, long value) {
        FieldOps.writeWide(heap.getMemory(), getFieldAddress(object, field), value);
    }

    public void setReference(int object, String field, int value) {
        heap.storeReference(heap.getMemory(), getFieldAddress(object, field), value);
    }

    /** The word address of a static field, in a class whose initialization has begun. */
    public static int getStaticAddress(GuestClass type, String field) {
        return type.getStatics().ref + type.getFieldOffset(field);
    }

    /** Starts the lookup at the nearest library class, because a program's subclass may hide {@code field}. */
    private int getFieldAddress(int object, String field) {
        GuestClass type = getClassOf(object);
        while (type.getLoader() != methodArea.getBootLoader() && type.getSuperclass() != null) {
            type = type.getSuperclass();
        }
        return object + type.getFieldOffset(field);
    }
}
