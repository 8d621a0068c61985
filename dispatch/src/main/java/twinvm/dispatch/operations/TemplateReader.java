package twinvm.dispatch.operations;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the template of every operation from the class files of this package. */
final class TemplateReader {
    private static final String IMPLEMENTS = Type.getDescriptor(Implements.class);
    private static final String RARE = Type.getDescriptor(Rare.class);

    /** By the name of the {@link Operation} constant. */
    static final Map<String, OperationTemplate> TEMPLATES = readTemplates();

    private TemplateReader() {}

    private static Map<String, OperationTemplate> readTemplates() {
        Map<String, OperationTemplate> templates = new HashMap<>();
        for (InstructionCategory category : InstructionCategory.values()) {
            for (MethodNode method : readClass(Type.getInternalName(category.operations)).methods) {
                AnnotationNode annotation = findAnnotation(method, IMPLEMENTS);
                if (annotation != null) {
                    // ASM represents an enum value as its descriptor and its name.
                    String operation = ((String[]) annotation.values.get(1))[1];
                    boolean isRare = findAnnotation(method, RARE) != null;
                    if (templates.put(operation, new OperationTemplate(method, category, isRare)) != null) {
                        throw new IllegalStateException("more than one method implements " + operation);
                    }
                }
            }
        }
        return Map.copyOf(templates);
    }

    /** The annotation of {@code method} with class retention whose type is {@code descriptor}, or null. */
    static @Nullable AnnotationNode findAnnotation(MethodNode method, String descriptor) {
        if (method.invisibleAnnotations != null) {
            for (AnnotationNode annotation : method.invisibleAnnotations) {
                if (annotation.desc.equals(descriptor)) {
                    return annotation;
                }
            }
        }
        return null;
    }

    static ClassNode readClass(String internalName) {
        return readClass(internalName, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    static ClassNode readClass(String internalName, int parsingOptions) {
        // Unlike a class, a class loader finds class files in other modules too.
        try (InputStream in = TemplateReader.class.getClassLoader().getResourceAsStream(internalName + ".class")) {
            ClassNode node = new ClassNode();
            new ClassReader(in).accept(node, parsingOptions);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
