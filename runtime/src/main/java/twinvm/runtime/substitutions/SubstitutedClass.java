package twinvm.runtime.substitutions;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.MethodBytecode;

/** A JDK class with substitutions merged into it, as {@link twinvm.guest.annotations} specifies. */
public final class SubstitutedClass implements BytecodeDefinition {
    /** Marks a member that a substitution added. The bit is above the flags of a class file and those of ASM. */
    public static final int ACC_INJECTED = 1 << 24;

    private static final String ALIAS = Type.getDescriptor(Alias.class);
    private static final String SUBSTITUTE = Type.getDescriptor(Substitute.class);
    private static final String ORIGINAL = Type.getDescriptor(Original.class);
    private static final String INTERCEPT_READS = Type.getDescriptor(InterceptReads.class);

    /** The flags that describe a body rather than a declaration. */
    private static final int BODY_FLAGS = Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNCHRONIZED;

    /** The class file and the method name under which a body is found. */
    private record Body(ClassFile file, String name) {}

    private final ClassFile original;
    private final ClassNode node = new ClassNode();

    /** By name and descriptor, the methods whose code is not the original's. */
    private final Map<String, Body> bodies = new HashMap<>();

    private final Map<String, MethodNode> gettersByField = new HashMap<>();

    SubstitutedClass(ClassFile original) {
        this.original = original;
        original.getNode().accept(node);
    }

    /** The unmodified class file. */
    public ClassFile getOriginal() {
        return original;
    }

    /** Whether the JDK declares {@code method} as native. */
    public boolean wasNative(MethodNode method) {
        MethodNode originalMethod = findDeclaredMethod(original.getNode(), method.name, method.desc);
        return originalMethod != null && (originalMethod.access & Opcodes.ACC_NATIVE) != 0;
    }

    /** Whether the body of {@code method} comes from a substitution. */
    boolean hasSubstitutedBody(MethodNode method) {
        Body body = bodies.get(method.name + method.desc);
        return body != null && body.file() != original;
    }

    void apply(ClassFile substitution) {
        for (FieldNode field : substitution.getNode().fields) {
            merge(field);
        }
        for (MethodNode method : substitution.getNode().methods) {
            if (!method.name.startsWith("<") && findAnnotationValue(method.invisibleAnnotations, ALIAS) == null) {
                merge(substitution, method);
            }
        }
    }

    private void merge(FieldNode field) {
        for (FieldNode existing : node.fields) {
            if (existing.name.equals(field.name)) {
                if (findAnnotationValue(field.invisibleAnnotations, ALIAS) == null) {
                    throw new IllegalStateException(
                            node.name + " already has the field " + field.name + ": use @Alias");
                }
                // A substitution that declares the field non-final may write it, so it must not be constant-folded.
                existing.access &= field.access | ~Opcodes.ACC_FINAL;
                return;
            }
        }
        if (findAnnotationValue(field.invisibleAnnotations, ALIAS) != null) {
            throw createMissingTargetError(field.name);
        }
        node.fields.add(new FieldNode(field.access | ACC_INJECTED, field.name, field.desc, null, field.value));
    }

    private void requireField(String name) {
        for (FieldNode field : node.fields) {
            if (field.name.equals(name)) {
                return;
            }
        }
        throw createMissingTargetError(name);
    }

    private MethodNode getTarget(ClassNode owner, String name, String descriptor) {
        MethodNode target = findDeclaredMethod(owner, name, descriptor);
        if (target == null) {
            throw createMissingTargetError(name + descriptor);
        }
        return target;
    }

    private IllegalStateException createMissingTargetError(String member) {
        return new IllegalStateException(
                node.name + " has no " + member + " in Java " + Runtime.version() + ", but a substitution requires it");
    }

    private void merge(ClassFile substitution, MethodNode method) {
        String substitutedName = findAnnotationValue(method.invisibleAnnotations, SUBSTITUTE);
        String originalName = findAnnotationValue(method.invisibleAnnotations, ORIGINAL);
        if (substitutedName != null) {
            MethodNode target = getTarget(node, substitutedName.isEmpty() ? method.name : substitutedName, method.desc);
            target.access = (target.access & ~BODY_FLAGS) | (method.access & BODY_FLAGS);
            bodies.put(target.name + target.desc, new Body(substitution, method.name));
        } else if (originalName != null) {
            MethodNode target = getTarget(original.getNode(), originalName, method.desc);
            inject(
                    method,
                    (method.access & ~BODY_FLAGS) | (target.access & BODY_FLAGS),
                    new Body(original, originalName));
        } else {
            inject(method, method.access, new Body(substitution, method.name));
            String field = findAnnotationValue(method.invisibleAnnotations, INTERCEPT_READS);
            if (field != null) {
                requireField(field);
                gettersByField.put(field, method);
            }
        }
    }

    private void inject(MethodNode method, int access, Body body) {
        if (findDeclaredMethod(node, method.name, method.desc) != null) {
            throw new IllegalStateException(node.name + " already has " + method.name + ": use @Substitute or @Alias");
        }
        node.methods.add(new MethodNode(access | ACC_INJECTED, method.name, method.desc, null, null));
        bodies.put(method.name + method.desc, body);
    }

    private static @Nullable MethodNode findDeclaredMethod(ClassNode owner, String name, String descriptor) {
        for (MethodNode method : owner.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return method;
            }
        }
        return null;
    }

    /** The value of an annotation, which is empty if it has none; null if the annotation is absent. */
    private static @Nullable String findAnnotationValue(@Nullable List<AnnotationNode> annotations, String descriptor) {
        for (int i = 0; annotations != null && i < annotations.size(); i++) {
            AnnotationNode annotation = annotations.get(i);
            if (annotation.desc.equals(descriptor)) {
                return annotation.values == null ? "" : (String) annotation.values.get(1);
            }
        }
        return null;
    }

    @Override
    public MethodBytecode parseBytecode(String name, String descriptor) {
        Body body = bodies.getOrDefault(name + descriptor, new Body(original, name));
        MethodBytecode code = body.file().parseBytecode(body.name(), descriptor);
        code.node().name = name;
        CallRedirects.apply(node.name, code.node().instructions);
        if (body.file() != original) {
            dropLineNumbers(code.node().instructions);
        } else if (!gettersByField.isEmpty()) {
            interceptFieldReads(code.node().instructions);
        }
        return code;
    }

    /** A stack trace names the target's source file, to which the line numbers of a substitution do not apply. */
    private static void dropLineNumbers(InsnList instructions) {
        for (AbstractInsnNode instruction : instructions.toArray()) {
            if (instruction instanceof LineNumberNode) {
                instructions.remove(instruction);
            }
        }
    }

    /** A call has the same length as a field read, so bytecode offsets do not change. */
    private void interceptFieldReads(InsnList instructions) {
        for (AbstractInsnNode instruction : instructions.toArray()) {
            if (instruction instanceof FieldInsnNode field && field.owner.equals(node.name)) {
                MethodNode getter = gettersByField.get(field.name);
                boolean isStatic = field.getOpcode() == Opcodes.GETSTATIC;
                if (getter != null && (isStatic || field.getOpcode() == Opcodes.GETFIELD)) {
                    int call = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
                    instructions.set(field, new MethodInsnNode(call, node.name, getter.name, getter.desc, false));
                }
            }
        }
    }

    @Override
    public ClassNode getNode() {
        return node;
    }

    @Override
    public String getLocation() {
        return original.getLocation();
    }

    @Override
    public int getSizeInBytes() {
        return original.getSizeInBytes();
    }
}
