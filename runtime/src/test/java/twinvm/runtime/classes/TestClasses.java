package twinvm.runtime.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.HashMap;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.trap.GuestFault;

/** A method area without an engine, in which tests define classes that they build with ASM. */
public final class TestClasses {
    private final Map<String, ClassDefinition> classPath = new HashMap<>();

    public final ClassSource source = classPath::get;
    public final MethodArea methodArea;
    public final GuestObjects objects;

    public TestClasses() {
        Heap heap = new MemoryOptions().heap.createHeap();
        JdkClasses jdk = new JdkClasses();
        methodArea = new MethodArea(heap, jdk, source, (_, name) -> new GuestFault(NoClassDefFoundError.class, name));
        methodArea.getBootLoader().setBootLayer(jdk.getBootLayer());
        methodArea.getApplicationLoader().setBootLayer(jdk.getBootLayer());
        objects = new GuestObjects(heap, methodArea);
    }

    public void addToClassPath(ClassNode node) {
        classPath.put(node.name, ClassFile.parseChecked(toBytes(node), "test", node.name));
    }

    /** Adds {@code node} to the class path, and loads it with the application loader. */
    public GuestClass loadClass(ClassNode node) {
        addToClassPath(node);
        return methodArea.loadClass(methodArea.getApplicationLoader(), node.name);
    }

    public static ClassNode newClass(String name) {
        return newClass(name, "java/lang/Object");
    }

    public static ClassNode newClass(String name, String superName, String... interfaces) {
        ClassNode node = new ClassNode();
        node.visit(Opcodes.V25, ACC_PUBLIC, name, null, superName, interfaces);
        return node;
    }

    public static ClassNode newInterface(String name, String... interfaces) {
        ClassNode node = newClass(name, "java/lang/Object", interfaces);
        node.access |= ACC_INTERFACE | ACC_ABSTRACT;
        return node;
    }

    public static ClassNode addField(ClassNode node, int access, String name, String descriptor) {
        node.visitField(access, name, descriptor, null, null);
        return node;
    }

    /** Adds a method with the descriptor {@code ()V} that, unless it is abstract, only returns. */
    public static ClassNode addMethod(ClassNode node, int access, String name) {
        MethodVisitor method = node.visitMethod(access, name, "()V", null, null);
        if ((access & ACC_ABSTRACT) == 0) {
            method.visitInsn(Opcodes.RETURN);
            method.visitMaxs(0, 1);
        }
        return node;
    }

    public static byte[] toBytes(ClassNode node) {
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    /** Asserts that {@code action} raises a guest exception of {@code type} whose message contains {@code text}. */
    public static void assertFault(Class<? extends Throwable> type, String text, ThrowingCallable action) {
        assertThatThrownBy(action)
                .hasMessageContaining(text)
                .isInstanceOfSatisfying(
                        GuestFault.class, fault -> assertThat(fault.getType()).isEqualTo(type));
    }
}
