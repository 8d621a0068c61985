package twinvm.runtime.classes;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;
import twinvm.runtime.heap.ObjectLayout;

/**
 * A field of a loaded class.
 *
 * @param offset in words, from the start of the instance, or of the object that holds the class's statics
 */
public record GuestField(GuestClass owner, FieldNode node, int offset) {
    /** Added to every {@code Unsafe} offset, so that array elements start at a multiple of 8, as the library expects. */
    public static final int UNSAFE_OFFSET_BIAS = ObjectLayout.WORD_BYTES;

    public String getName() {
        return node.name;
    }

    public String getDescriptor() {
        return node.desc;
    }

    public boolean hasAnyFlag(int accessFlag) {
        return (node.access & accessFlag) != 0;
    }

    /** Whether the field is final even for reflection. */
    public boolean isTrustedFinal() {
        return hasAnyFlag(Opcodes.ACC_FINAL)
                && (hasAnyFlag(Opcodes.ACC_STATIC) || owner.getHost() != null || owner.isRecord());
    }

    /** The offset that {@code Unsafe} reports for this field. */
    public long getUnsafeOffset() {
        return ObjectLayout.toBytes(offset) + UNSAFE_OFFSET_BIAS;
    }

    public ValueKind getKind() {
        return ValueKind.of(node.desc.charAt(0));
    }

    @Override
    public String toString() {
        return owner.getJavaName() + "." + node.name;
    }
}
