package twinvm.runtime.objects;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.ops.FieldOps;

/** The {@code java.lang.Class} objects. Each is created on first use, and holds the id of the class that it mirrors. */
public final class Mirrors {
    private static final int VISIBILITY = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE;

    private final Heap heap;
    private final MethodArea methodArea;
    private final GuestClass classClass;

    /** An int field of {@code Class} that only class redefinition would use, which twinvm lacks. */
    private final int idOffset;

    public Mirrors(Heap heap, MethodArea methodArea) {
        this.heap = heap;
        this.methodArea = methodArea;
        this.classClass = methodArea.loadLibraryClass("java/lang/Class");
        this.idOffset = classClass.getFieldOffset("classRedefinedCount");
    }

    /** The mirror of {@code type}. May trap for a collection. */
    public int getMirror(GuestClass type) {
        int mirror = type.getMirror().ref;
        return mirror != 0 ? mirror : createMirror(type);
    }

    /** The class of {@code mirror}; a guest {@link NullPointerException} if it is null. */
    public GuestClass getMirroredClass(int mirror) {
        return methodArea.getClassById(FieldOps.get(heap.getMemory(), mirror, idOffset));
    }

    private int createMirror(GuestClass type) {
        int component = type.isArray() ? getMirror(type.getComponentType()) : 0;
        int mirror = heap.allocate(classClass.getLayout().getShape());
        int[] memory = heap.getMemory();
        memory[mirror + idOffset] = type.getId();
        heap.storeReference(memory, mirror + classClass.getFieldOffset("componentType"), component);
        heap.storeReference(
                memory,
                mirror + classClass.getFieldOffset("classLoader"),
                type.getLoader().getObject().ref);
        memory[mirror + classClass.getFieldOffset("modifiers")] = getModifiers(type);
        memory[mirror + classClass.getFieldOffset("primitive")] = type.isPrimitive() ? 1 : 0;
        type.getMirror().ref = mirror;
        return mirror;
    }

    /** {@code Class.getModifiers}. A nested class has its true ones in the InnerClasses attribute (JVMS §4.7.6). */
    public static int getModifiers(GuestClass type) {
        if (type.isArray()) {
            return (getModifiers(type.getComponentType()) & VISIBILITY) | Opcodes.ACC_ABSTRACT | Opcodes.ACC_FINAL;
        }
        int access = type.getNode().access;
        for (InnerClassNode inner : type.getNode().innerClasses) {
            if (inner.name.equals(type.getName())) {
                access = inner.access;
            }
        }
        return access & (Opcodes.ACC_MODULE - 1) & ~Opcodes.ACC_SUPER;
    }
}
