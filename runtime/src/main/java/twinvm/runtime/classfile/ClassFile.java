package twinvm.runtime.classfile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.trap.GuestFault;

/** A class file (JVMS §4). Most methods never run, so their code is parsed only on request. */
public final class ClassFile implements BytecodeDefinition {
    /** Replaces a name whose index is not that of a {@code CONSTANT_Utf8}. It is not a legal name. */
    public static final String INVALID_NAME = "[invalid constant pool index]";

    private final byte[] bytes;
    private final String location;
    private final boolean isTrusted;
    private final LenientReader reader;
    private final ClassNode node;
    private @Nullable MethodReader methodReader;
    private @Nullable Map<Integer, Set<String>> methodOwnersByTag;

    /** Throws {@link GuestFault} with a {@link ClassFormatError} if the bytes are not a well-formed class file. */
    public ClassFile(byte[] bytes, String location) {
        this(bytes, location, location);
    }

    /**
     * {@code displayName} identifies the file in error messages. If it is null, the file is trusted and not checked.
     */
    private ClassFile(byte[] bytes, String location, @Nullable String displayName) {
        this.bytes = bytes;
        this.location = location;
        this.isTrusted = displayName == null;
        reader = displayName == null ? new LenientReader(bytes) : FormatCheck.run(bytes, displayName);
        node = parseMetadata();
        if (displayName != null) {
            DeclarationCheck.run(node, displayName);
        }
    }

    /** A malformed annotation is an error only for reflection (JVMS §4.8), so the second attempt skips annotations. */
    private ClassNode parseMetadata() {
        try {
            ClassNode parsed = new ClassNode();
            reader.accept(parsed, ClassReader.SKIP_CODE);
            return parsed;
        } catch (RuntimeException | StackOverflowError _) {
            if (reader.skipsAnnotations) {
                throw createFormatError();
            }
            reader.skipsAnnotations = true;
            return parseMetadata();
        }
    }

    /** If true, {@link #node} has none of the file's annotations. */
    public boolean hasMalformedAnnotations() {
        return reader.skipsAnnotations;
    }

    /** Parses, without checks, a class file of the JDK or one that the VM generated. */
    public static ClassFile parseTrusted(byte[] bytes, String location) {
        return new ClassFile(bytes, location, null);
    }

    /** Whether it is a result of {@link #parseTrusted}. */
    public boolean isTrusted() {
        return isTrusted;
    }

    /** Checks and parses a class file that must define the class {@code name}, or any class if that is null. */
    public static ClassFile parseChecked(byte[] bytes, String location, @Nullable String name) {
        ClassFile file = new ClassFile(bytes, location, name == null ? "<Unknown>" : name);
        if (name != null && !name.equals(file.node.name)) {
            throw createWrongNameError(name, file.node.name);
        }
        return file;
    }

    public static GuestFault createWrongNameError(String expected, String found) {
        return new GuestFault(NoClassDefFoundError.class, expected + " (wrong name: " + found + ")");
    }

    @Override
    public ClassNode getNode() {
        return node;
    }

    @Override
    public String getLocation() {
        return location;
    }

    @Override
    public int getSizeInBytes() {
        return bytes.length;
    }

    /** A reader of {@link #getBytes}, which has decoded many names already. */
    public ClassReader getReader() {
        return reader;
    }

    /** The file's content, which callers must not change. */
    public byte[] getBytes() {
        return bytes;
    }

    @Override
    public MethodBytecode parseBytecode(String name, String descriptor) {
        return parseCode(name, descriptor, false);
    }

    /** Synchronized because the reader keeps state, and several VMs may share one definition. */
    public synchronized MethodBytecode parseCode(String name, String descriptor, boolean withFrames) {
        int index = 0;
        while (!node.methods.get(index).name.equals(name)
                || !node.methods.get(index).desc.equals(descriptor)) {
            index++;
        }
        try {
            methodReader = methodReader != null ? methodReader : new MethodReader(bytes.clone());
            return methodReader.read(
                    index, new MethodNode(node.methods.get(index).access, name, descriptor, null, null), withFrames);
        } catch (RuntimeException | StackOverflowError malformed) {
            throw createFormatError();
        }
    }

    /** Whether the constant pool has a {@code Methodref}, or an {@code InterfaceMethodref}, to the class {@code owner}. */
    public synchronized boolean hasMethodReference(String owner, boolean isInterface) {
        if (methodOwnersByTag == null) {
            methodOwnersByTag = new ConstantPool(reader).collectMethodOwners();
        }
        return methodOwnersByTag
                .getOrDefault(isInterface ? ConstantPool.INTERFACE_METHOD : ConstantPool.METHOD, Set.of())
                .contains(owner);
    }

    /** ASM does not validate: a malformed file makes it throw an arbitrary unchecked exception. */
    private GuestFault createFormatError() {
        return new GuestFault(ClassFormatError.class, "Malformed data in class file " + location);
    }

    /**
     * Reads one method, with the offset of each instruction. ASM can only walk a whole class, so the reader has its own
     * copy of the file, and rewrites what follows the constant pool to be a class with that one method.
     */
    private final class MethodReader extends LenientReader {
        private final byte[] copy;

        private final int[] methodOffsets;
        private final int[] codeLengths;
        private int[] offsets = new int[0];
        private int instructionCount;

        MethodReader(byte[] copy) {
            super(copy, reader);
            this.copy = copy;
            ClassStructure structure = new ClassStructure(this);
            methodOffsets = new int[structure.getMethodCount() + 1];
            codeLengths = new int[structure.getMethodCount()];
            for (int i = 0; i < codeLengths.length; i++) {
                int code = structure.findAttribute(structure.getMethodAttributeTable(i), "Code");
                methodOffsets[i] = structure.getMethodAttributeTable(i) - ClassStructure.MEMBER_HEADER;
                codeLengths[i] = code == 0 ? 0 : readInt(code + ClassStructure.CODE_LENGTH);
            }
            methodOffsets[codeLengths.length] = structure.getClassAttributeTable();
        }

        MethodBytecode read(int index, MethodNode method, boolean withFrames) {
            // After the flags and the two class names: no interfaces, no fields, one method, no attributes.
            ByteBuffer.wrap(copy)
                    .position(header + 6)
                    .putInt(0)
                    .putShort((short) 1)
                    .put(bytes, methodOffsets[index], methodOffsets[index + 1] - methodOffsets[index])
                    .putShort((short) 0);
            offsets = new int[codeLengths[index]];
            instructionCount = 0;
            accept(
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public MethodVisitor visitMethod(
                                int access, String name, String descriptor, String signature, String[] exceptions) {
                            return method;
                        }
                    },
                    withFrames ? EXPAND_FRAMES : SKIP_FRAMES);
            removeInvalidLocalVariables(method);
            return new MethodBytecode(method, Arrays.copyOf(offsets, instructionCount), codeLengths[index]);
        }

        /** Some tools leave debug information that no longer fits the code, and HotSpot runs their classes. */
        private static void removeInvalidLocalVariables(MethodNode method) {
            for (int i = method.localVariables.size() - 1; i >= 0; i--) {
                LocalVariableNode variable = method.localVariables.get(i);
                if (!MethodBytecode.areAtInstructionBoundaries(List.of(variable.start, variable.end))) {
                    method.localVariables.remove(i);
                }
            }
        }

        @Override
        protected void readBytecodeInstructionOffset(int offset) {
            offsets[instructionCount++] = offset;
        }
    }
}
