package twinvm.runtime.classes;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassFile;

/**
 * Defines the small classes that the VM generates for the guest. They are bytecode, so every machine runs them like any
 * other class. A stub belongs to a host class: it resolves names as its host does, and passes every access check.
 */
public final class Stubs {
    private final MethodArea methodArea;
    private final Map<Object, GuestClass> sharedStubs = new HashMap<>();

    Stubs(MethodArea methodArea) {
        this.methodArea = methodArea;
        methodArea.addUnloadListener(() -> sharedStubs.values().removeIf(GuestClass::isUnloaded));
    }

    /** The stub for {@code key}. Only if there is none yet does {@code factory} define it, which may trap. */
    public GuestClass getOrDefine(Object key, Supplier<GuestClass> factory) {
        GuestClass stub = sharedStubs.get(key);
        if (stub == null) {
            stub = factory.get();
            sharedStubs.put(key, stub);
        }
        return stub;
    }

    /** Defines a hidden class with one static method. */
    public GuestMethod defineStaticMethod(
            GuestClass host, String name, String descriptor, Consumer<InstructionAdapter> body) {
        ClassNode node = newClass(host, "Stub");
        body.accept(new InstructionAdapter(node.visitMethod(Opcodes.ACC_STATIC, name, descriptor, null, null)));
        GuestClass stub = defineClass(host, node);
        stub.setState(GuestClass.State.INITIALIZED);
        return stub.getDeclaredMethod(name + descriptor);
    }

    /** An empty class with a name such as {@code Host$$Lambda$1}. */
    public ClassNode newClass(GuestClass host, String purpose) {
        ClassNode node = new ClassNode();
        String name = host.getName() + "$$" + purpose + "$" + host.allocateStubNumber();
        node.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                "java/lang/Object",
                null);
        return node;
    }

    /** May trap to load the class's supertypes. */
    public GuestClass defineClass(GuestClass host, ClassNode node) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return methodArea.getDefiner().defineGenerated(host, ClassFile.parseTrusted(writer.toByteArray(), "the VM"));
    }
}
