package twinvm.runtime.classfile;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * A reader for which an invalid index of a name is no error. One in {@code MethodParameters} is an error only for
 * reflection (JVMS §4.7.24), so it must parse. The readers of one file share its decoded names.
 */
class LenientReader extends ClassReader {
    private final @Nullable String[] namesByIndex;

    /** Whether annotation attributes get an invalid name, so that ASM skips them as unknown. */
    boolean skipsAnnotations;

    LenientReader(byte[] bytes) {
        super(bytes);
        namesByIndex = new String[getItemCount()];
    }

    /** {@code bytes} must have the constant pool of {@code sibling}. */
    LenientReader(byte[] bytes, LenientReader sibling) {
        super(bytes);
        namesByIndex = sibling.namesByIndex;
        skipsAnnotations = sibling.skipsAnnotations;
    }

    @Override
    public @Nullable String readUTF8(int offset, char[] buffer) {
        // ASM's constructor calls this too, before the fields are set.
        if (namesByIndex == null || offset == 0) {
            return readName(offset, buffer);
        }
        int index = readUnsignedShort(offset);
        if (index >= namesByIndex.length) {
            return ClassFile.INVALID_NAME;
        }
        String name = namesByIndex[index];
        if (name == null) {
            name = readName(offset, buffer);
            namesByIndex[index] = name;
        }
        // Offsets within the pool are those of constants.
        boolean isSkipped = skipsAnnotations
                && offset > header
                && name != null
                && name.matches("Runtime\\w+Annotations|AnnotationDefault");
        return isSkipped ? ClassFile.INVALID_NAME : name;
    }

    private @Nullable String readName(int offset, char[] buffer) {
        int index = offset == 0 ? 0 : readUnsignedShort(offset);
        return index != 0 && ConstantPool.readTag(this, index) != ConstantPool.UTF8
                ? ClassFile.INVALID_NAME
                : super.readUTF8(offset, buffer);
    }
}
