package twinvm.runtime.classfile;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** The raw constant pool of a class file that is not yet trusted (JVMS §4.4). */
public final class ConstantPool {
    public static final int UTF8 = 1;
    public static final int INTEGER = 3;
    public static final int FLOAT = 4;
    public static final int LONG = 5;
    public static final int DOUBLE = 6;
    public static final int CLASS = 7;
    public static final int STRING = 8;
    public static final int FIELD = 9;
    public static final int METHOD = 10;
    public static final int INTERFACE_METHOD = 11;
    public static final int NAME_AND_TYPE = 12;
    public static final int METHOD_HANDLE = 15;
    public static final int METHOD_TYPE = 16;
    public static final int DYNAMIC = 17;
    public static final int INVOKE_DYNAMIC = 18;

    private final ClassReader reader;
    private final char[] buffer;

    public ConstantPool(ClassReader reader) {
        this.reader = reader;
        this.buffer = new char[reader.getMaxStringLength()];
    }

    /** The tag of an entry, or 0 if there is no such entry. */
    public int getTag(int index) {
        return readTag(reader, index);
    }

    public static int readTag(ClassReader reader, int index) {
        boolean exists = index > 0 && index < reader.getItemCount() && reader.getItem(index) != 0;
        return exists ? reader.readByte(reader.getItem(index) - 1) : 0;
    }

    /** The tag of the entry whose index is stored at {@code position}. */
    public int getTagAt(int position) {
        return getTag(reader.readUnsignedShort(position));
    }

    /** By tag, the classes that the {@code Methodref} and {@code InterfaceMethodref} entries name. */
    Map<Integer, Set<String>> collectMethodOwners() {
        Map<Integer, Set<String>> owners = Map.of(METHOD, new HashSet<>(), INTERFACE_METHOD, new HashSet<>());
        for (int index = 1; index < reader.getItemCount(); index++) {
            Set<String> names = owners.get(getTag(index));
            if (names != null) {
                names.add(reader.readClass(reader.getItem(index), buffer));
            }
        }
        return owners;
    }

    /** The first class file version that allows {@code tag} (JVMS §4.4). */
    static int getFirstVersion(int tag) {
        return tag == DYNAMIC ? Opcodes.V11 : tag >= METHOD_HANDLE ? Opcodes.V1_7 : 0;
    }

    /** Whether {@code ldc} or a bootstrap method can take an entry with this tag. */
    public static boolean isLoadable(int tag) {
        return (tag >= INTEGER && tag <= STRING) || (tag >= METHOD_HANDLE && tag <= DYNAMIC);
    }

    /** Whether an entry is well formed, given how many bootstrap methods the class has. */
    boolean isValid(int index, int bootstrapMethodCount) {
        int offset = reader.getItem(index);
        return switch (getTag(index)) {
            case 0, INTEGER, FLOAT, LONG, DOUBLE -> true;
            case UTF8 -> isModifiedUtf8(offset + 2, offset + 2 + reader.readUnsignedShort(offset));
            case CLASS -> getTagAt(offset) == UTF8 && NameSyntax.isClassName(readUtf8At(offset));
            case STRING -> getTagAt(offset) == UTF8;
            case NAME_AND_TYPE -> getTagAt(offset) == UTF8 && getTagAt(offset + 2) == UTF8;
            case FIELD -> getTagAt(offset) == CLASS && isFieldNameAndType(offset + 2);
            case METHOD, INTERFACE_METHOD -> getTagAt(offset) == CLASS && isMethodNameAndType(offset + 2);
            case METHOD_HANDLE -> isValidMethodHandle(reader.readByte(offset), offset + 1);
            case METHOD_TYPE -> getTagAt(offset) == UTF8 && NameSyntax.isMethodDescriptor(readUtf8At(offset));
            case DYNAMIC -> reader.readUnsignedShort(offset) < bootstrapMethodCount && isFieldNameAndType(offset + 2);
            case INVOKE_DYNAMIC ->
                reader.readUnsignedShort(offset) < bootstrapMethodCount && isMethodNameAndType(offset + 2);
            default -> false;
        };
    }

    private boolean isModifiedUtf8(int start, int end) {
        for (int offset = start; offset < end; ) {
            int first = reader.readByte(offset++);
            int following = first < 0x80 ? 0 : first >> 5 == 0b110 ? 1 : first >> 4 == 0b1110 ? 2 : -1;
            if (first == 0 || following < 0 || offset + following > end) {
                return false;
            }
            for (; following > 0; following--) {
                if (reader.readByte(offset++) >> 6 != 0b10) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isFieldNameAndType(int position) {
        int nameAndType = findNameAndTypeAt(position);
        return nameAndType != 0
                && NameSyntax.isFieldName(readUtf8At(nameAndType))
                && NameSyntax.isFieldDescriptor(readUtf8At(nameAndType + 2));
    }

    private boolean isMethodNameAndType(int position) {
        int nameAndType = findNameAndTypeAt(position);
        if (nameAndType == 0
                || !NameSyntax.isMethodName(readUtf8At(nameAndType))
                || !NameSyntax.isMethodDescriptor(readUtf8At(nameAndType + 2))) {
            return false;
        }
        return !readUtf8At(nameAndType).startsWith("<")
                || (readUtf8At(nameAndType).equals("<init>")
                        && readUtf8At(nameAndType + 2).endsWith(")V"));
    }

    private boolean isValidMethodHandle(int kind, int position) {
        int tag = getTagAt(position);
        if (kind <= H_PUTSTATIC) {
            return kind >= H_GETFIELD && tag == FIELD;
        }
        boolean hasValidTag = switch (kind) {
            case H_INVOKEVIRTUAL, H_NEWINVOKESPECIAL -> tag == METHOD;
            case H_INVOKESTATIC, H_INVOKESPECIAL -> tag == METHOD || tag == INTERFACE_METHOD;
            default -> kind == H_INVOKEINTERFACE && tag == INTERFACE_METHOD;
        };
        int nameAndType = hasValidTag ? findNameAndTypeAt(getItemAt(position) + 2) : 0;
        return nameAndType != 0 && readUtf8At(nameAndType).equals("<init>") == (kind == H_NEWINVOKESPECIAL);
    }

    /** The offset of the valid {@code NameAndType} entry whose index is stored at {@code position}, or 0. */
    private int findNameAndTypeAt(int position) {
        boolean isPair = getTagAt(position) == NAME_AND_TYPE && isValid(reader.readUnsignedShort(position), 0);
        return isPair ? getItemAt(position) : 0;
    }

    private int getItemAt(int position) {
        return reader.getItem(reader.readUnsignedShort(position));
    }

    String readUtf8At(int position) {
        return reader.readUTF8(position, buffer);
    }
}
