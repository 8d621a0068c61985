package twinvm.regvm.dalvik.input;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jf.dexlib2.AnnotationVisibility;
import org.jf.dexlib2.iface.Annotation;
import org.jf.dexlib2.iface.AnnotationElement;
import org.jf.dexlib2.iface.BasicAnnotation;
import org.jf.dexlib2.iface.value.AnnotationEncodedValue;
import org.jf.dexlib2.iface.value.ArrayEncodedValue;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.iface.value.EnumEncodedValue;
import org.jf.dexlib2.iface.value.MethodEncodedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import twinvm.regvm.dalvik.code.DexConstants;

/** The annotations of a class or member. What a class file keeps in attributes, dex keeps in system annotations. */
final class DexAnnotations {
    private static final String SYSTEM_PACKAGE = "Ldalvik/annotation/";

    private final List<AnnotationNode> visible = new ArrayList<>();
    /** Keyed like {@code InnerClass.name}. */
    private final Map<String, @Nullable Object> system = new HashMap<>();

    DexAnnotations(Collection<? extends Annotation> annotations) {
        for (Annotation annotation : annotations) {
            String type = annotation.getType();
            if (type.startsWith(SYSTEM_PACKAGE)) {
                String name = type.substring(SYSTEM_PACKAGE.length(), type.length() - 1);
                for (AnnotationElement element : annotation.getElements()) {
                    system.put(name + "." + element.getName(), toAsmValue(element.getValue()));
                }
            } else if (annotation.getVisibility() == AnnotationVisibility.RUNTIME) {
                visible.add(toNode(annotation));
            }
        }
    }

    /** Those that reflection sees; null if there are none, as in ASM. */
    @Nullable
    List<AnnotationNode> getVisible() {
        return visible.isEmpty() ? null : visible;
    }

    <T> @Nullable T getSystemElement(String element, Class<T> type) {
        return type.cast(system.get(element));
    }

    /** An element that is an array; empty if it is absent. */
    List<?> getSystemList(String element) {
        List<?> values = getSystemElement(element, List.class);
        return values == null ? List.of() : values;
    }

    /** An element that is an array of classes, as internal names. */
    List<String> getClassNames(String element) {
        List<String> names = new ArrayList<>();
        for (Object type : getSystemList(element)) {
            names.add(((Type) type).getInternalName());
        }
        return names;
    }

    @Nullable
    String getSignature() {
        return joinSignature(getSystemList("Signature.value"));
    }

    /** Dex splits a generic signature into parts, which other strings can share. */
    static @Nullable String joinSignature(List<?> parts) {
        StringBuilder signature = new StringBuilder();
        for (Object part : parts) {
            signature.append((String) part);
        }
        return parts.isEmpty() ? null : signature.toString();
    }

    /** An element of a nested annotation. */
    static @Nullable Object findElement(@Nullable AnnotationNode annotation, String name) {
        for (int i = 0; annotation != null && i < annotation.values.size(); i += 2) {
            if (annotation.values.get(i).equals(name)) {
                return annotation.values.get(i + 1);
            }
        }
        return null;
    }

    private static AnnotationNode toNode(BasicAnnotation annotation) {
        AnnotationNode node = new AnnotationNode(annotation.getType());
        node.values = new ArrayList<>();
        for (AnnotationElement element : annotation.getElements()) {
            Object value = toAsmValue(element.getValue());
            if (value != null) {
                node.values.add(element.getName());
                node.values.add(value);
            }
        }
        return node;
    }

    /** In the form that {@link AnnotationNode#values} describes. */
    private static @Nullable Object toAsmValue(EncodedValue value) {
        if (value instanceof ArrayEncodedValue array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (EncodedValue element : array.getValue()) {
                elements.add(toAsmValue(element));
            }
            return elements;
        } else if (value instanceof AnnotationEncodedValue annotation) {
            return toNode(annotation);
        } else if (value instanceof EnumEncodedValue constant) {
            return new String[] {
                constant.getValue().getDefiningClass(), constant.getValue().getName()
            };
        } else if (value instanceof MethodEncodedValue method) {
            return method.getValue();
        }
        return DexConstants.of(value);
    }
}
