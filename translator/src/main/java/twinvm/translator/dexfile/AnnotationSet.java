package twinvm.translator.dexfile;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jf.dexlib2.AnnotationVisibility;
import org.jf.dexlib2.iface.Annotation;
import org.jf.dexlib2.immutable.ImmutableAnnotation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/** The annotations of a class or member. What a class file keeps in attributes, dex keeps in system annotations. */
final class AnnotationSet {
    /** Dex allows one of each type. */
    private final Map<String, Annotation> annotations = new LinkedHashMap<>();

    AnnotationSet(
            @Nullable List<AnnotationNode> visible,
            @Nullable List<AnnotationNode> invisible,
            @Nullable String signature) {
        addAll(AnnotationVisibility.BUILD, invisible);
        addAll(AnnotationVisibility.RUNTIME, visible);
        if (signature != null) {
            addSystem("Signature", "value", List.of(signature));
        }
    }

    static String getSystemType(String name) {
        return "Ldalvik/annotation/" + name + ";";
    }

    void addSystem(String name, @Nullable Object... namesAndValues) {
        add(AnnotationVisibility.SYSTEM, getSystemType(name), Arrays.asList(namesAndValues));
    }

    /** Adds a system annotation whose value lists classes, unless there are none. */
    void addClasses(String name, @Nullable List<String> internalNames) {
        if (internalNames != null && !internalNames.isEmpty()) {
            addSystem(
                    name,
                    "value",
                    internalNames.stream().map(Type::getObjectType).toList());
        }
    }

    /** In insertion order, which affects the file's layout. The order of {@code Set.copyOf} differs between JVM runs. */
    Set<Annotation> toSet() {
        return new LinkedHashSet<>(annotations.values());
    }

    private void addAll(int visibility, @Nullable List<AnnotationNode> nodes) {
        if (nodes != null) {
            nodes.forEach(node -> add(visibility, node.desc, node.values));
        }
    }

    private void add(int visibility, String type, @Nullable List<?> namesAndValues) {
        annotations.put(type, new ImmutableAnnotation(visibility, type, EncodedValues.encodeElements(namesAndValues)));
    }
}
