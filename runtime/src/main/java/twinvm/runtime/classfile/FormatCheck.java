package twinvm.runtime.classfile;

import static twinvm.runtime.classfile.ConstantPool.CLASS;
import static twinvm.runtime.classfile.ConstantPool.UTF8;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.trap.GuestFault;

/**
 * Checks the structure of a class file (JVMS §4.8), which ASM does not validate: every length is consistent, and every
 * index refers to a constant pool entry of the required kind.
 */
final class FormatCheck {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final int OLDEST_VERSION = 45;
    private static final int VERSION_ABOVE_RELEASE = 44;
    private static final int PREVIEW = 0xFFFF;
    private static final int MAX_CODE_LENGTH = 0xFFFF;

    // The attributes that are checked, by the location in which they are defined. Elsewhere their content is ignored.
    private static final Set<String> CLASS_ATTRIBUTES = Set.of(
            "SourceFile",
            "Signature",
            "NestHost",
            "NestMembers",
            "PermittedSubclasses",
            "EnclosingMethod",
            "InnerClasses",
            "Record");
    private static final Set<String> FIELD_ATTRIBUTES = Set.of("Signature");
    private static final Set<String> METHOD_ATTRIBUTES = Set.of("Signature", "Exceptions", "MethodParameters");
    private static final Set<String> CODE_ATTRIBUTES =
            Set.of("LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable");

    private final String displayName;
    private final LenientReader reader;
    private final ConstantPool pool;
    private final ClassStructure structure;

    /** The {@code max_locals} of the method whose code is being checked. */
    private int maxLocals;

    private FormatCheck(byte[] bytes, String displayName) {
        this.displayName = displayName;
        reader = new LenientReader(bytes);
        pool = new ConstantPool(reader);
        structure = new ClassStructure(reader);
    }

    /** Returns the reader that has checked {@code bytes}. */
    static LenientReader run(byte[] bytes, String displayName) {
        try {
            checkHeader(ByteBuffer.wrap(bytes), displayName);
            FormatCheck check = new FormatCheck(bytes, displayName);
            check.checkAll(bytes.length);
            return check.reader;
        } catch (IndexOutOfBoundsException pastTheEnd) {
            throw new GuestFault(ClassFormatError.class, "Truncated class file");
        } catch (IllegalArgumentException unknownTag) {
            throw createError("Invalid constant pool", displayName);
        }
    }

    static GuestFault createError(String problem, String displayName) {
        return new GuestFault(ClassFormatError.class, problem + " in class file " + displayName);
    }

    private static void checkHeader(ByteBuffer header, String displayName) {
        int major = header.getChar(MAJOR_VERSION_OFFSET);
        int minor = header.getChar(4);
        int newest = Runtime.version().feature() + VERSION_ABOVE_RELEASE;
        if (header.getInt(0) != MAGIC) {
            throw createError("Incompatible magic value " + Integer.toUnsignedString(header.getInt(0)), displayName);
        }
        String version = "(class file version " + major + "." + minor + ")";
        if (major > newest) {
            throw createVersionError(displayName + " has been compiled by a more recent version of the Java Runtime "
                    + version + ", this version of the Java Runtime only recognizes class file versions up to " + newest
                    + ".0");
        }
        if (major < OLDEST_VERSION) {
            throw createVersionError(displayName + " " + version + " was compiled with an invalid major version");
        }
        // The preview features of the host's own release need no support from the VM.
        if (major >= Opcodes.V12 && minor != 0 && (minor != PREVIEW || major != newest)) {
            throw createVersionError(
                    minor == PREVIEW
                            ? displayName + " " + version
                                    + " was compiled with preview features that are unsupported. This version"
                                    + " of the Java Runtime only recognizes preview features for class file version "
                                    + newest
                                    + "." + PREVIEW
                            : displayName + " " + version + " was compiled with an invalid non-zero minor version");
        }
    }

    private static GuestFault createVersionError(String message) {
        return new GuestFault(UnsupportedClassVersionError.class, message);
    }

    private void checkAll(int length) {
        if (structure.findTableEnd(structure.getClassAttributeTable()) != length) {
            throw new GuestFault(ClassFormatError.class, "Extra bytes at the end of class file " + displayName);
        }
        int bootstrapMethodCount = checkBootstrapMethods();
        for (int index = 1; index < reader.getItemCount(); index++) {
            checkConstant(index, bootstrapMethodCount);
        }
        requireTag(reader.header + 2, CLASS);
        requireTagOrNone(reader.header + 4, CLASS);
        requireList(reader.header + 6, CLASS);
        for (int i = 0; i < structure.getFieldCount(); i++) {
            checkMember(structure.getFieldAttributeTable(i), FIELD_ATTRIBUTES);
        }
        for (int i = 0; i < structure.getMethodCount(); i++) {
            checkMember(structure.getMethodAttributeTable(i), METHOD_ATTRIBUTES);
            checkCode(structure.getMethodAttributeTable(i));
        }
        checkAttributes(structure.getClassAttributeTable(), CLASS_ATTRIBUTES);
    }

    private void checkConstant(int index, int bootstrapMethodCount) {
        requireFormat(pool.isValid(index, bootstrapMethodCount), "Invalid constant pool entry ", index);
        if (reader.readUnsignedShort(MAJOR_VERSION_OFFSET) < ConstantPool.getFirstVersion(pool.getTag(index))) {
            throw createError("Class file version does not support constant tag " + pool.getTag(index), displayName);
        }
    }

    private int checkBootstrapMethods() {
        checkAttributeNames(structure.getClassAttributeTable());
        int table = structure.findAttribute(structure.getClassAttributeTable(), "BootstrapMethods");
        int count = table == 0 ? 0 : reader.readUnsignedShort(table);
        for (int remaining = count, offset = table + 2; remaining > 0; remaining--) {
            requireTag(offset, ConstantPool.METHOD_HANDLE);
            int arguments = reader.readUnsignedShort(offset + 2);
            for (offset += 4; arguments > 0; arguments--, offset += 2) {
                requireFormat(
                        ConstantPool.isLoadable(pool.getTagAt(offset)), "Invalid bootstrap argument at byte ", offset);
            }
        }
        return count;
    }

    private void checkMember(int table, Set<String> attributes) {
        requireTag(table - 4, UTF8);
        requireTag(table - 2, UTF8);
        checkAttributes(table, attributes);
    }

    private void checkAttributeNames(int table) {
        for (int attribute : structure.listAttributes(table)) {
            requireTag(attribute - ClassStructure.ATTRIBUTE_HEADER, UTF8);
        }
    }

    private void checkAttributes(int table, Set<String> recognized) {
        checkAttributeNames(table);
        Set<String> seen = new HashSet<>();
        for (int offset : structure.listAttributes(table)) {
            String name = pool.readUtf8At(offset - ClassStructure.ATTRIBUTE_HEADER);
            if (recognized.contains(name)
                    && !CODE_ATTRIBUTES.contains(name)
                    && !name.equals("Exceptions")
                    && !seen.add(name)) {
                throw createError("Multiple " + name + " attributes", displayName);
            }
            int end = switch (recognized.contains(name) ? name : "") {
                case "SourceFile", "Signature" -> requireTag(offset, UTF8);
                case "NestHost" -> requireTag(offset, CLASS);
                case "Exceptions", "NestMembers", "PermittedSubclasses" -> requireList(offset, CLASS);
                case "EnclosingMethod" -> requireTagOrNone(requireTag(offset, CLASS), ConstantPool.NAME_AND_TYPE);
                case "InnerClasses" -> checkInnerClasses(offset);
                case "Record" -> checkRecord(offset);
                case "MethodParameters" -> offset + 1 + 4 * reader.readByte(offset);
                case "LineNumberTable" -> offset + 2 + 4 * reader.readUnsignedShort(offset);
                case "LocalVariableTable", "LocalVariableTypeTable" -> checkVariables(offset, name);
                default -> offset + structure.getAttributeLength(offset);
            };
            if (end != offset + structure.getAttributeLength(offset)) {
                throw createError("Wrong " + name + " attribute length", displayName);
            }
        }
    }

    // Each of the following methods that returns an int returns the offset after the structure that it checked.

    private int checkInnerClasses(int start) {
        int offset = start + 2;
        for (int remaining = reader.readUnsignedShort(start); remaining > 0; remaining--) {
            offset = requireTagOrNone(requireTagOrNone(requireTag(offset, CLASS), CLASS), UTF8) + 2;
        }
        return offset;
    }

    private int checkRecord(int start) {
        int offset = start + 2;
        for (int remaining = reader.readUnsignedShort(start);
                remaining > 0;
                remaining--, offset = structure.findTableEnd(offset + 4)) {
            checkMember(offset + 4, FIELD_ATTRIBUTES);
            requireFormat(
                    NameSyntax.isFieldDescriptor(pool.readUtf8At(offset + 2)),
                    "Illegal record component at byte ",
                    offset);
        }
        return offset;
    }

    private int checkVariables(int start, String attribute) {
        int offset = start + 2;
        for (int remaining = reader.readUnsignedShort(start); remaining > 0; remaining--, offset += 10) {
            requireTag(requireTag(offset + 4, UTF8), UTF8);
            boolean isTyped =
                    attribute.endsWith("TypeTable") || NameSyntax.isFieldDescriptor(pool.readUtf8At(offset + 6));
            requireFormat(
                    isTyped && NameSyntax.isFieldName(pool.readUtf8At(offset + 4)),
                    "Illegal local variable at byte ",
                    offset);
            int index = reader.readUnsignedShort(offset + 8);
            requireFormat(index < maxLocals, "Invalid local variable index ", index);
        }
        return offset;
    }

    private int requireList(int start, int tag) {
        int offset = start + 2;
        for (int remaining = reader.readUnsignedShort(start); remaining > 0; remaining--) {
            offset = requireTag(offset, tag);
        }
        return offset;
    }

    private int requireTagOrNone(int position, int tag) {
        return reader.readUnsignedShort(position) == 0 ? position + 2 : requireTag(position, tag);
    }

    private int requireTag(int position, int tag) {
        requireFormat(
                pool.getTagAt(position) == tag, "Invalid constant pool index ", reader.readUnsignedShort(position));
        return position + 2;
    }

    /** JVMS §4.7.3. The instructions themselves are left to the verifier. */
    private void checkCode(int table) {
        int access = reader.readUnsignedShort(table - ClassStructure.MEMBER_HEADER);
        int code = structure.findAttribute(table, "Code");
        boolean needsCode = (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0
                || pool.readUtf8At(table - 4).equals("<clinit>");
        if (needsCode != (code != 0)) {
            throw createError(
                    needsCode
                            ? "Absent Code attribute in method that is not native or abstract"
                            : "Code attribute in native or abstract methods",
                    displayName);
        }
        if (code == 0) {
            return;
        }
        int length = reader.readInt(code + ClassStructure.CODE_LENGTH);
        requireFormat(length > 0 && length <= MAX_CODE_LENGTH, "Invalid method Code length ", length);
        int offset = code + ClassStructure.INSTRUCTIONS + length + 2;
        for (int remaining = reader.readUnsignedShort(offset - 2); remaining > 0; remaining--, offset += 8) {
            int end = reader.readUnsignedShort(offset + 2);
            if (reader.readUnsignedShort(offset) >= end
                    || end > length
                    || reader.readUnsignedShort(offset + 4) >= length) {
                throw createError("Illegal exception table range", displayName);
            }
            requireTagOrNone(offset + 6, CLASS);
        }
        if (structure.findTableEnd(offset) != code + structure.getAttributeLength(code)) {
            throw createError("Code segment has wrong length", displayName);
        }
        maxLocals = reader.readUnsignedShort(code + 2);
        String descriptor = pool.readUtf8At(table - 2);
        boolean isStatic =
                (access & Opcodes.ACC_STATIC) != 0 || pool.readUtf8At(table - 4).equals("<clinit>");
        if (NameSyntax.isMethodDescriptor(descriptor)
                && (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - (isStatic ? 1 : 0) > maxLocals) {
            throw createError("Arguments can't fit into locals", displayName);
        }
        checkAttributes(offset, CODE_ATTRIBUTES);
        for (int other : structure.listAttributes(table)) {
            boolean isCode =
                    pool.readUtf8At(other - ClassStructure.ATTRIBUTE_HEADER).equals("Code");
            requireFormat(other == code || !isCode, "Second Code attribute at byte ", other);
        }
    }

    private void requireFormat(boolean condition, String problem, int number) {
        if (!condition) {
            throw createError(problem + number, displayName);
        }
    }
}
