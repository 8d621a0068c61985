package twinvm.bootstraps;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Defines classes in the unnamed package on the host JVM, which verifies them. */
final class NodeClassLoader extends ClassLoader {
    private final Map<String, ClassNode> classesByName = new HashMap<>();

    NodeClassLoader(Collection<ClassNode> classes) {
        classes.forEach(node -> classesByName.put(node.name, node));
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ClassNode node = classesByName.get(name);
        if (node == null) {
            throw new ClassNotFoundException(name);
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return classesByName.containsKey(first) || classesByName.containsKey(second)
                        ? Snippet.OBJECT
                        : super.getCommonSuperClass(first, second);
            }
        };
        node.accept(writer);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }
}
