package twinvm.translator.ir;

/**
 * A JVM type without its class. A value always has a computational kind (JVMS §2.11.1); the four narrow kinds describe
 * only fields and array elements.
 */
public enum Kind {
    // In the order of the JVM's typed opcodes, iaload to saload.
    INT(1),
    LONG(2),
    FLOAT(1),
    DOUBLE(2),
    REFERENCE(1),
    BYTE(1),
    CHAR(1),
    SHORT(1),
    BOOLEAN(1),
    VOID(0);

    /** The number of registers or stack slots that a value occupies. */
    public final int width;

    Kind(int width) {
        this.width = width;
    }

    /** The computational kind of a value of type {@code descriptor}. */
    public static Kind of(String descriptor) {
        return ofStorage(descriptor).toComputational();
    }

    /** The kind of a field or array element of type {@code descriptor}. */
    public static Kind ofStorage(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'V' -> VOID;
            case 'Z' -> BOOLEAN;
            case 'B' -> BYTE;
            case 'C' -> CHAR;
            case 'S' -> SHORT;
            case 'J' -> LONG;
            case 'F' -> FLOAT;
            case 'D' -> DOUBLE;
            case 'L', '[' -> REFERENCE;
            default -> INT;
        };
    }

    public Kind toComputational() {
        return this == BYTE || this == CHAR || this == SHORT || this == BOOLEAN ? INT : this;
    }
}
