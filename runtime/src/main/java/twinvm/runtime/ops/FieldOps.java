package twinvm.runtime.ops;

import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.GuestFault;

/** Loads from fields, and accesses wide values. A float is represented by its bits, and a reference by an int. */
public final class FieldOps {
    private FieldOps() {}

    /** Returns {@code object}, or throws the guest's {@link NullPointerException}. */
    public static int requireNonNull(int object) {
        checkNonNull(object);
        return object;
    }

    /** Throws the guest's {@link NullPointerException} if {@code object} is null. */
    @Expanded
    public static void checkNonNull(int object) {
        if (object == 0) {
            throw GuestFault.newNullPointer();
        }
    }

    @Expanded
    public static int get(int[] memory, int object, int offset) {
        checkNonNull(object);
        return memory[object + offset];
    }

    @Expanded
    public static long getWide(int[] memory, int object, int offset) {
        checkNonNull(object);
        return readWide(memory, object + offset);
    }

    /** The long or double at a word address, low word first. */
    @Expanded
    public static long readWide(int[] memory, int address) {
        return (memory[address] & 0xFFFF_FFFFL) | (long) memory[address + 1] << 32;
    }

    @Expanded
    public static void writeWide(int[] memory, int address, long value) {
        memory[address] = (int) value;
        memory[address + 1] = (int) (value >> 32);
    }
}
