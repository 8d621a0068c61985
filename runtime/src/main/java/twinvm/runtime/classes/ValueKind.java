package twinvm.runtime.classes;

/** The classification of a type by its size in frames and in the heap. */
public enum ValueKind {
    VOID(0),
    /** {@code int}, {@code float} and everything smaller. */
    NARROW(1),
    /** {@code long} and {@code double}. */
    WIDE(2),
    REFERENCE(1);

    private final int slotCount;

    ValueKind(int slotCount) {
        this.slotCount = slotCount;
    }

    /** The kind of the type whose descriptor starts with this character. */
    public static ValueKind of(char descriptor) {
        return switch (descriptor) {
            case 'V' -> VOID;
            case 'J', 'D' -> WIDE;
            case 'L', '[' -> REFERENCE;
            default -> NARROW;
        };
    }

    /** Slots in a frame, which is also words in an object. */
    public int getSlotCount() {
        return slotCount;
    }
}
