package twinvm.runtime.natives.reflect;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.ClassStructure;
import twinvm.runtime.classfile.ConstantPool;
import twinvm.runtime.trap.GuestFault;

/**
 * A class's annotations in the form that the library parses: the bytes of their attributes (JVMS §4.7.16), and the
 * constant pool that those refer to. A class that has no class file of its own, such as one from a dex file, is
 * written out as one.
 */
final class RawAnnotations {
    static final String DECLARED = "RuntimeVisibleAnnotations";
    static final String ON_TYPES = "RuntimeVisibleTypeAnnotations";
    static final String ON_PARAMETERS = "RuntimeVisibleParameterAnnotations";
    static final String DEFAULT = "AnnotationDefault";

    private final ClassNode node;
    private final byte[] bytes;
    private final ClassReader pool;
    private final ClassStructure structure;

    RawAnnotations(ClassDefinition definition) {
        node = definition.getNode();
        bytes = definition instanceof ClassFile file ? file.getBytes() : writeClassFile(node);
        pool = new ClassReader(bytes);
        structure = new ClassStructure(pool);
    }

    private static byte[] writeClassFile(ClassNode node) {
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    /** Null if the class has no such attribute. The same goes for the next three. */
    byte @Nullable [] findClassAttribute(String attribute) {
        return copyAttribute(structure.getClassAttributeTable(), attribute);
    }

    byte @Nullable [] findMemberAttribute(GuestField field, String attribute) {
        return copyAttribute(structure.getFieldAttributeTable(node.fields.indexOf(field.node())), attribute);
    }

    byte @Nullable [] findMemberAttribute(GuestMethod method, String attribute) {
        return copyAttribute(structure.getMethodAttributeTable(node.methods.indexOf(method.getNode())), attribute);
    }

    /** Each component has a name and a descriptor before its attributes (JVMS §4.7.30). */
    byte @Nullable [] findComponentAttribute(int index, String attribute) {
        int offset = structure.findAttribute(structure.getClassAttributeTable(), "Record") + 2;
        for (int i = 0; i < index; i++) {
            offset = structure.findTableEnd(offset + 4);
        }
        return copyAttribute(offset + 4, attribute);
    }

    private byte @Nullable [] copyAttribute(int table, String attribute) {
        int start = structure.findAttribute(table, attribute);
        return start == 0 ? null : Arrays.copyOfRange(bytes, start, start + structure.getAttributeLength(start));
    }

    /** The bits of the number at {@code index} in the pool, which must have {@code tag}. */
    long readNumber(int index, int tag) {
        int offset = findEntry(index, tag);
        return tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE ? pool.readLong(offset) : pool.readInt(offset);
    }

    /** The library turns the exception for an invalid index into an {@code AnnotationFormatError}. */
    private int findEntry(int index, int tag) {
        if (ConstantPool.readTag(pool, index) != tag) {
            boolean isInRange = index > 0 && index < pool.getItemCount();
            throw new GuestFault(
                    IllegalArgumentException.class,
                    isInRange ? "Wrong type at constant pool index" : "Constant pool index out of bounds");
        }
        return pool.getItem(index);
    }

    String readUtf8(int index) {
        int offset = findEntry(index, ConstantPool.UTF8);
        try {
            return new DataInputStream(new ByteArrayInputStream(bytes, offset, bytes.length - offset)).readUTF();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
