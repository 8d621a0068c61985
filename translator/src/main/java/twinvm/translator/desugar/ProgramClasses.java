package twinvm.translator.desugar;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.ClassNodes;

/** The classes that are being translated, in front of the libraries that they use. */
public final class ProgramClasses implements ClassLookup {
    private final Map<String, ClassNode> classes = new LinkedHashMap<>();
    private final ClassLookup classPath;
    private final ClassLookup platform;

    /**
     * @param classPath the libraries that are translated separately
     * @param platform the library that the device supplies
     */
    public ProgramClasses(List<ClassNode> nodes, ClassLookup classPath, ClassLookup platform) {
        this.classPath = classPath;
        this.platform = platform;
        nodes.forEach(this::addClass);
    }

    public void addClass(ClassNode node) {
        classes.put(node.name, node);
    }

    /** A snapshot of the classes that are being translated, in the order of their addition. */
    public List<ClassNode> getClasses() {
        return List.copyOf(classes.values());
    }

    /** Only the classes that are being translated, so that the output stays valid if a library changes. */
    public ClassLookup toProgramLookup() {
        return classes::get;
    }

    @Override
    public @Nullable ClassNode findClass(String name) {
        ClassNode node = classes.get(name);
        if (node == null) {
            node = platform.findClass(name);
        }
        return node == null ? classPath.findClass(name) : node;
    }

    boolean isInProgram(String name) {
        return classes.containsKey(name);
    }

    boolean isInPlatform(String name) {
        return !isInProgram(name) && (name.startsWith("android/") || platform.findClass(name) != null);
    }

    /** Whether {@code node} or a superclass declares the virtual method, which then takes precedence over defaults. */
    boolean hasClassMethod(ClassNode node, String name, String descriptor) {
        return getSuperclassChain(node).stream()
                .anyMatch(type -> !ClassNodes.isInterface(type) && findVirtualMethod(type, name, descriptor) != null);
    }

    /** The interface whose default method JVMS §5.4.6 selects for {@code node}; null if there is not exactly one. */
    @Nullable
    ClassNode findDefaultMethodOwner(ClassNode node, String name, String descriptor) {
        List<ClassNode> declaring = getInterfaces(node).stream()
                .filter(type -> findVirtualMethod(type, name, descriptor) != null)
                .toList();
        List<ClassNode> selected = declaring.stream()
                .filter(type -> declaring.stream()
                        .noneMatch(
                                other -> other != type && getInterfaces(other).contains(type)))
                .filter(type -> isDefaultMethod(findVirtualMethod(type, name, descriptor)))
                .toList();
        return selected.size() == 1 ? selected.getFirst() : null;
    }

    /** For a method of an interface. */
    static boolean isDefaultMethod(@Nullable MethodNode method) {
        return method != null
                && !method.name.startsWith("<")
                && (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT)) == 0;
    }

    private static @Nullable MethodNode findVirtualMethod(ClassNode owner, String name, String descriptor) {
        MethodNode method = ClassNodes.findDeclaredMethod(owner, name, descriptor);
        return method == null || (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) != 0 ? null : method;
    }
}
