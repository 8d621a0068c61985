package twinvm.runtime.classfile;

import org.objectweb.asm.ClassReader;

/** Locates a class file's attributes (JVMS §4.1), which ASM does not expose. All positions are byte offsets. */
public final class ClassStructure {
    /** A member's flags, name and descriptor come before its table of attributes. */
    public static final int MEMBER_HEADER = 6;

    /** An attribute's name and length come before its content. */
    static final int ATTRIBUTE_HEADER = 6;

    // Within the content of a Code attribute (JVMS §4.7.3).
    static final int CODE_LENGTH = 4;
    public static final int INSTRUCTIONS = 8;

    private final ClassReader reader;
    private final char[] buffer;
    private final int[] fields;
    private final int[] methods;
    private int position;

    public ClassStructure(ClassReader reader) {
        this.reader = reader;
        buffer = new char[reader.getMaxStringLength()];
        position = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        fields = readMembers();
        methods = readMembers();
    }

    private int[] readMembers() {
        int[] tables = new int[reader.readUnsignedShort(position)];
        position += 2;
        for (int i = 0; i < tables.length; i++) {
            tables[i] = position + MEMBER_HEADER;
            position = findTableEnd(tables[i]);
        }
        return tables;
    }

    int getFieldCount() {
        return fields.length;
    }

    int getMethodCount() {
        return methods.length;
    }

    /** The offset of the attribute table of the field at {@code index}. */
    public int getFieldAttributeTable(int index) {
        return fields[index];
    }

    public int getMethodAttributeTable(int index) {
        return methods[index];
    }

    public int getClassAttributeTable() {
        return position;
    }

    /** The offset after the attribute table at {@code table}. */
    public int findTableEnd(int table) {
        int offset = table + 2;
        for (int remaining = reader.readUnsignedShort(table); remaining > 0; remaining--) {
            offset = skipAttribute(offset);
        }
        return offset;
    }

    /** The offset of the content of each attribute in {@code table}. */
    int[] listAttributes(int table) {
        int[] contents = new int[reader.readUnsignedShort(table)];
        for (int i = 0, offset = table + 2; i < contents.length; i++, offset = skipAttribute(offset)) {
            contents[i] = offset + ATTRIBUTE_HEADER;
        }
        return contents;
    }

    /** The offset of the content of the attribute {@code name}, or 0 if {@code table} has none. */
    public int findAttribute(int table, String name) {
        for (int content : listAttributes(table)) {
            if (name.equals(reader.readUTF8(content - ATTRIBUTE_HEADER, buffer))) {
                return content;
            }
        }
        return 0;
    }

    /** The length of the content that {@link #findAttribute} found. */
    public int getAttributeLength(int content) {
        return reader.readInt(content - 4);
    }

    /** Reads an attribute's last byte, so that one that runs past the end of the file fails here. */
    private int skipAttribute(int attribute) {
        int length = reader.readInt(attribute + 2);
        int end = length < 0 ? -1 : attribute + ATTRIBUTE_HEADER + length;
        reader.readByte(end - 1);
        return end;
    }
}
