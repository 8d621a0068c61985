package twinvm.workbench.jarfile;

import java.lang.classfile.ClassFile.ClassHierarchyResolverOption;
import java.lang.classfile.ClassHierarchyResolver.ClassHierarchyInfo;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.decode.IndexedBytecode;
import twinvm.stackvm.decode.LocalLiveness;
import twinvm.translator.ClassLookup;

/** Adds stack map frames to generated methods, and checks the result with the JDK's verifier. */
final class FrameBuilder {
    /** Replaces the common superclass of types whose hierarchy is incomplete. */
    private static final String UNKNOWN_CLASS = "twinvm/UnknownCommonSuperclass";

    private final ClassLookup classes;

    FrameBuilder(ClassLookup classes) {
        this.classes = classes;
    }

    /** Returns {@code generated} with frames and maximum sizes; null if it might not pass a JVM's verifier. */
    @Nullable
    MethodNode addFrames(ClassNode owner, MethodNode generated) {
        byte[] inferred = writeClass(owner, generated, ClassWriter.COMPUTE_FRAMES);
        MethodBytecode bytecode =
                ClassFile.parseTrusted(inferred, owner.name).parseCode(generated.name, generated.desc, true);
        MethodNode method = bytecode.node();
        IndexedBytecode code = new IndexedBytecode(bytecode);
        LocalLiveness liveness = new LocalLiveness(code, _ -> new BitSet());
        // The verifier of older class files ignores frames, and merges the types of dead locals too.
        boolean usesFrames = (char) owner.version >= Opcodes.V1_6;
        List<FrameNode> frames = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof FrameNode frame) {
                if (usesFrames) {
                    frame.local = eraseDeadLocals(frame.local, liveness, code.indexOf(frame));
                }
                if ((frame.local.toString() + frame.stack).contains(UNKNOWN_CLASS)) {
                    return null;
                }
                frames.add(frame);
            }
        }
        if (!java.lang.classfile.ClassFile.of(ClassHierarchyResolverOption.of(this::findHierarchyInfo))
                .verify(writeClass(owner, method, 0))
                .isEmpty()) {
            return null;
        }
        if (!usesFrames) {
            frames.forEach(method.instructions::remove);
        }
        return method;
    }

    /** A type in a dead local would make the verifier load classes that the original code did not need. */
    private static List<Object> eraseDeadLocals(List<Object> types, LocalLiveness liveness, int index) {
        List<Object> erased = new ArrayList<>();
        int local = 0;
        for (Object type : types) {
            int width = type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
            if (liveness.isLive(index, local) || type.equals(Opcodes.UNINITIALIZED_THIS)) {
                erased.add(type);
            } else {
                erased.addAll(Collections.nCopies(width, Opcodes.TOP));
            }
            local += width;
        }
        while (!erased.isEmpty() && erased.getLast().equals(Opcodes.TOP)) {
            erased.removeLast();
        }
        return erased;
    }

    /** {@code owner} with only {@code method}, in a version that requires frames. */
    private byte[] writeClass(ClassNode owner, MethodNode method, int flags) {
        ClassWriter writer = new ClassWriter(flags) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return findCommonSuperclass(first, second);
            }
        };
        writer.visit(
                Math.max((char) owner.version, Opcodes.V1_8),
                owner.access,
                owner.name,
                null,
                owner.superName,
                owner.interfaces.toArray(String[]::new));
        if (method.name.equals("<init>")) { // it may assign these before it calls super()
            owner.fields.forEach(field -> writer.visitField(field.access, field.name, field.desc, null, null));
        }
        method.accept(writer);
        return writer.toByteArray();
    }

    /** An interface yields {@code Object}, which the verifier accepts for every interface. */
    private String findCommonSuperclass(String first, String second) {
        List<String> common = listSuperclasses(first);
        common.retainAll(listSuperclasses(second));
        return common.isEmpty() ? UNKNOWN_CLASS : common.getFirst();
    }

    private List<String> listSuperclasses(String name) {
        List<String> names = new ArrayList<>();
        ClassNode start = classes.findClass(name);
        if (start != null) {
            classes.getSuperclassChain(start).forEach(type -> names.add(type.name));
        }
        return names;
    }

    private @Nullable ClassHierarchyInfo findHierarchyInfo(ClassDesc type) {
        ClassNode node = classes.findClass(Type.getType(type.descriptorString()).getInternalName());
        if (node == null) {
            return null;
        }
        return (node.access & Opcodes.ACC_INTERFACE) != 0
                ? ClassHierarchyInfo.ofInterface()
                : ClassHierarchyInfo.ofClass(node.superName == null ? null : ClassDesc.ofInternalName(node.superName));
    }
}
