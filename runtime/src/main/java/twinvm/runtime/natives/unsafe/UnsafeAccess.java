package twinvm.runtime.natives.unsafe;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.hostio.MappedRegion;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.offheap.OffHeapMemory;

/**
 * Reads and writes a location of {@code Unsafe}: an object and an offset in bytes, or null and an off-heap address.
 * Every such native has the receiver in slot 0, the object in slot 1, the offset in slot 2, and values from slot 4.
 */
final class UnsafeAccess {
    /** Added to every offset, so that array elements appear to start at a multiple of 8, as the library expects. */
    private static final int BIAS = GuestField.UNSAFE_OFFSET_BIAS;

    static final int ARRAY_BASE = ObjectLayout.ARRAY_HEADER * ObjectLayout.WORD_BYTES + BIAS;

    private static final int OBJECT = 1;
    private static final int OFFSET = 2;
    private static final int VALUE = 4;

    private final OffHeapMemory offHeapMemory;

    UnsafeAccess(OffHeapMemory offHeapMemory) {
        this.offHeapMemory = offHeapMemory;
    }

    /**
     * The heap or off-heap block that holds {@code byteCount} bytes at the location whose object is in {@code slot}.
     */
    int[] getWords(NativeCall call, int slot, long byteCount) {
        return call.getReference(slot) != 0
                ? call.getMemory()
                : offHeapMemory.getBlock(call.getLong(slot + 1), byteCount);
    }

    /** The mapped file that holds {@code byteCount} bytes at the object and offset in {@code slot}, if one does. */
    @Nullable
    MappedRegion findMapping(NativeCall call, int slot, long byteCount) {
        return call.getReference(slot) != 0 ? null : offHeapMemory.findMapping(call.getLong(slot + 1), byteCount);
    }

    /** The byte position of the location within {@link #getWords}. */
    static long getPosition(NativeCall call, int slot) {
        int object = call.getReference(slot);
        long offset = call.getLong(slot + 1);
        return object != 0 ? ObjectLayout.toBytes(object) + offset - BIAS : OffHeapMemory.getPosition(offset);
    }

    /** Sign-extended. */
    long get(NativeCall call, int byteCount) {
        MappedRegion mapping = findMapping(call, OBJECT, byteCount);
        return mapping != null
                ? mapping.get(getPosition(call, OBJECT), byteCount)
                : PackedBytes.get(getWords(call, OBJECT, byteCount), getPosition(call, OBJECT), byteCount);
    }

    long put(NativeCall call, int byteCount) {
        store(call, byteCount, getArgument(call, VALUE, byteCount));
        return 0;
    }

    /** Returns the previous value. One host thread runs all guest threads, so the read and the write are atomic. */
    long compareAndExchange(NativeCall call, int byteCount) {
        long expected = getArgument(call, VALUE, byteCount);
        long value = getArgument(call, byteCount == Long.BYTES ? VALUE + 2 : VALUE + 1, byteCount);
        MappedRegion mapping = findMapping(call, OBJECT, byteCount);
        if (mapping != null) {
            return mapping.compareAndExchange(getPosition(call, OBJECT), byteCount, expected, value);
        }
        long found = get(call, byteCount);
        if (found == expected) {
            store(call, byteCount, value);
        }
        return found;
    }

    long compareAndSet(NativeCall call, int byteCount) {
        return compareAndExchange(call, byteCount) == getArgument(call, VALUE, byteCount) ? 1 : 0;
    }

    private static long getArgument(NativeCall call, int slot, int byteCount) {
        return byteCount == Long.BYTES ? call.getLong(slot) : call.getInt(slot);
    }

    private void store(NativeCall call, int byteCount, long value) {
        int object = call.getReference(OBJECT);
        MappedRegion mapping = findMapping(call, OBJECT, byteCount);
        if (mapping != null) {
            mapping.put(getPosition(call, OBJECT), byteCount, value);
        } else if (byteCount < Integer.BYTES
                && object != 0
                && !call.getClassOf(object).isArray()) {
            // A narrow field fills its word. The library may write a char as a short, so the field type selects the
            // extension.
            boolean isChar = byteCount == Character.BYTES && isCharField(call, object);
            call.getMemory()[getHeapAddress(call)] = isChar ? (char) value : (int) value;
        } else {
            PackedBytes.put(getWords(call, OBJECT, byteCount), getPosition(call, OBJECT), byteCount, value);
        }
    }

    private static boolean isCharField(NativeCall call, int object) {
        // The object that holds a class's statics has the id after the class's.
        int id = ObjectLayout.getClassId(call.getMemory(), object);
        boolean isStatic = call.getClassOf(object).getId() != id;
        GuestClass type = call.getMethodArea().getClassById(isStatic ? id - 1 : id);
        for (; type != null; type = isStatic ? null : type.getSuperclass()) {
            for (GuestField field : type.getLayout().getFields()) {
                if (field.hasAnyFlag(Opcodes.ACC_STATIC) == isStatic
                        && field.getUnsafeOffset() == call.getLong(OFFSET)) {
                    return field.getDescriptor().equals("C");
                }
            }
        }
        return false;
    }

    /** The word address of a location in the heap. */
    private static int getHeapAddress(NativeCall call) {
        return call.getNonNullReference(OBJECT) + (int) ((call.getLong(OFFSET) - BIAS) >> 2);
    }

    static long getReference(NativeCall call) {
        return call.getMemory()[getHeapAddress(call)];
    }

    static long putReference(NativeCall call) {
        call.getHeap().storeReference(call.getMemory(), getHeapAddress(call), call.getReference(VALUE));
        return 0;
    }

    static long compareAndExchangeReference(NativeCall call) {
        long found = getReference(call);
        if (found == call.getReference(VALUE)) {
            call.getHeap().storeReference(call.getMemory(), getHeapAddress(call), call.getReference(VALUE + 1));
        }
        return found;
    }

    static long compareAndSetReference(NativeCall call) {
        return compareAndExchangeReference(call) == call.getReference(VALUE) ? 1 : 0;
    }
}
