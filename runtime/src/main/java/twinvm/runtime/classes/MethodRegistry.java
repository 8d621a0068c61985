package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/** Assigns the ids of methods, reusing those of unloaded classes, and the keys of interface methods. */
public final class MethodRegistry {
    private final List<@Nullable GuestMethod> methodsById = new ArrayList<>();
    private final BitSet freeIds = new BitSet();
    private int nextInterfaceKey;

    MethodRegistry() {}

    GuestMethod getMethod(int id) {
        return Objects.requireNonNull(methodsById.get(id));
    }

    /** Adds the declared methods to {@code type}. Their ids stay free until {@link #registerMethods}. */
    void createMethods(GuestClass type) {
        int id = -1;
        for (MethodNode node : type.getNode().methods) {
            int freeId = freeIds.nextSetBit(id + 1);
            id = freeId >= 0 ? freeId : Math.max(id + 1, methodsById.size());
            type.addMethod(new GuestMethod(type, node, id));
        }
    }

    void registerMethods(GuestClass type) {
        for (GuestMethod method : type.getMethods()) {
            freeIds.clear(method.getId());
            while (methodsById.size() <= method.getId()) {
                methodsById.add(null);
            }
            methodsById.set(method.getId(), method);
        }
    }

    void unregisterMethods(GuestClass type) {
        for (GuestMethod method : type.getMethods()) {
            freeId(method.getId());
            if (method.registeringCopy != null) {
                freeId(method.registeringCopy.getId());
            }
        }
    }

    private void freeId(int id) {
        methodsById.set(id, null);
        freeIds.set(id);
    }

    /**
     * Returns a separately linked copy of {@code constructor}, for the instances of finalizable subclasses. Its calls of
     * other constructors link to copies too, and the copy of {@code Object.<init>} registers the finalizer (JLS §12.6.1).
     * So constructing any other object needs no test for a finalizer.
     */
    public GuestMethod getRegisteringCopy(GuestMethod constructor) {
        GuestMethod copy = constructor.registeringCopy;
        if (copy == null) {
            copy = constructor.createCopy(methodsById.size());
            methodsById.add(copy);
            copy.registeringCopy = copy;
            constructor.registeringCopy = copy;
        }
        return copy;
    }

    /** Gives {@code interfaceMethod} its key in interface tables. Only called methods get one, so keys stay dense. */
    public void assignInterfaceKey(GuestMethod interfaceMethod) {
        if (interfaceMethod.tableIndex < 0) {
            interfaceMethod.tableIndex = nextInterfaceKey;
            nextInterfaceKey += 2;
        }
    }
}
