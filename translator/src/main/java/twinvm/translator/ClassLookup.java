package twinvm.translator;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * The translator's view of classes. Any query may return null for an unknown class, which prevents optimizations but
 * never makes the code incorrect. A lookup must not run guest code or initialize a class.
 *
 * <p>Without escape analysis the passes query only the class that declares the translated method, so the output stays
 * valid when any other class is recompiled.
 */
public interface ClassLookup {

    /** The class with the internal name {@code name}, with or without code; null if unknown. */
    @Nullable
    ClassNode findClass(String name);

    /** False if the instruction at {@code origin} could fail to link, even though the declarations match. */
    default boolean canLink(Origin origin) {
        return true;
    }

    /** The body of a method that {@code owner} itself declares, for inlining; null if unknown. */
    default @Nullable SourceMethod findMethodBody(String owner, String name, String descriptor) {
        return null;
    }

    /** {@code start} and its superclasses, nearest first, up to the first that is unknown or repeats. */
    default List<ClassNode> getSuperclassChain(ClassNode start) {
        List<ClassNode> chain = new ArrayList<>();
        for (ClassNode node = start; node != null && !chain.contains(node); ) {
            chain.add(node);
            node = node.superName == null ? null : findClass(node.superName);
        }
        return chain;
    }

    /** The known interfaces that {@code node} is, implements or extends. */
    default Set<ClassNode> getInterfaces(ClassNode node) {
        Set<ClassNode> interfaces = new LinkedHashSet<>();
        getSuperclassChain(node).forEach(type -> collectInterfaces(type, interfaces));
        return interfaces;
    }

    private void collectInterfaces(ClassNode node, Set<ClassNode> interfaces) {
        if (ClassNodes.isInterface(node) && !interfaces.add(node)) {
            return;
        }
        for (String name : node.interfaces) {
            ClassNode implemented = findClass(name);
            if (implemented != null && ClassNodes.isInterface(implemented)) {
                collectInterfaces(implemented, interfaces);
            }
        }
    }
}
