package twinvm.regvm.dalvik.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jf.dexlib2.AccessFlags;
import org.jf.dexlib2.AnnotationVisibility;
import org.jf.dexlib2.dexbacked.DexBackedMethod;
import org.jf.dexlib2.iface.Annotation;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.Field;
import org.jf.dexlib2.iface.Method;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;
import twinvm.regvm.dalvik.code.DexConstants;
import twinvm.regvm.dalvik.code.DexDescriptors;

/** Converts a dex class to the {@link ClassNode} that its class file would give, without the code. */
final class DexClassConverter {
    private static final int JVM_FLAGS = 0xffff;

    private final DexImage image;
    private final Function<String, @Nullable ClassDef> definitionFinder;
    private final ClassNode node = new ClassNode();

    DexClassConverter(DexImage image, ClassDef definition, Function<String, @Nullable ClassDef> definitionFinder) {
        this.image = image;
        this.definitionFinder = definitionFinder;
        DexAnnotations annotations = new DexAnnotations(definition.getAnnotations());
        readHeader(definition, annotations);
        readNesting(annotations);
        readRecordComponents(annotations);
        for (Field field : definition.getFields()) {
            node.fields.add(convertField(field));
        }
        AnnotationNode defaults = annotations.getSystemElement("AnnotationDefault.value", AnnotationNode.class);
        for (Method method : definition.getMethods()) {
            MethodNode converted = convertMethod(method);
            converted.annotationDefault = DexAnnotations.findElement(defaults, method.getName());
            node.methods.add(converted);
        }
    }

    ClassNode getNode() {
        return node;
    }

    private void readHeader(ClassDef definition, DexAnnotations annotations) {
        node.version = Opcodes.V1_8; // as on Android, any method of a class may write its final fields
        node.access = definition.getAccessFlags() & JVM_FLAGS;
        node.name = toClassName(definition.getType());
        String superclass = definition.getSuperclass();
        if (superclass == null && !node.name.equals("java/lang/Object")) {
            throw createMalformedError("has no superclass");
        }
        node.superName = superclass == null ? null : toClassName(superclass);
        for (String type : definition.getInterfaces()) {
            node.interfaces.add(toClassName(type));
        }
        node.sourceFile = definition.getSourceFile();
        node.signature = annotations.getSignature();
        node.visibleAnnotations = annotations.getVisible();
        for (String subclass : annotations.getClassNames("PermittedSubclasses.value")) {
            node.visitPermittedSubclass(subclass);
        }
    }

    private void readNesting(DexAnnotations annotations) {
        MethodReference method = annotations.getSystemElement("EnclosingMethod.value", MethodReference.class);
        Type enclosing = annotations.getSystemElement("EnclosingClass.value", Type.class);
        String declaring = null;
        if (method != null) {
            node.visitOuterClass(toClassName(method.getDefiningClass()), method.getName(), DexDescriptors.of(method));
        } else if (enclosing != null) {
            // Dex uses EnclosingClass for a member class and for a local class in an initializer; the names differ.
            String memberName =
                    enclosing.getInternalName() + "$" + annotations.getSystemElement("InnerClass.name", String.class);
            if (memberName.equals(node.name)) {
                declaring = enclosing.getInternalName();
            } else {
                node.outerClass = enclosing.getInternalName();
            }
        }
        addInnerClass(node.name, declaring, annotations);
        Type nestHost = annotations.getSystemElement("NestHost.host", Type.class);
        node.nestHostClass = nestHost == null ? null : toClassName(nestHost.getDescriptor());
        annotations.getClassNames("NestMembers.classes").forEach(node::visitNestMember);
        for (String name : annotations.getClassNames("MemberClasses.value")) {
            ClassDef member = definitionFinder.apply(name);
            if (member != null) {
                addInnerClass(name, node.name, new DexAnnotations(member.getAnnotations()));
            }
        }
    }

    private void addInnerClass(String name, @Nullable String declaring, DexAnnotations annotations) {
        Integer flags = annotations.getSystemElement("InnerClass.accessFlags", Integer.class);
        if (flags != null) {
            node.visitInnerClass(name, declaring, annotations.getSystemElement("InnerClass.name", String.class), flags);
        }
    }

    private void readRecordComponents(DexAnnotations annotations) {
        if (!"java/lang/Record".equals(node.superName)) {
            return;
        }
        node.access |= Opcodes.ACC_RECORD;
        node.recordComponents = new ArrayList<>();
        List<?> names = annotations.getSystemList("Record.componentNames");
        List<?> types = annotations.getSystemList("Record.componentTypes");
        List<?> signatures = annotations.getSystemList("Record.componentSignatures");
        List<?> visibilities = annotations.getSystemList("Record.componentAnnotationVisibilities");
        List<?> attached = annotations.getSystemList("Record.componentAnnotations");
        for (int i = 0; i < names.size(); i++) {
            AnnotationNode signature = i < signatures.size() ? (AnnotationNode) signatures.get(i) : null;
            RecordComponentNode component = new RecordComponentNode(
                    (String) names.get(i),
                    ((Type) types.get(i)).getDescriptor(),
                    DexAnnotations.findElement(signature, "value") instanceof List<?> text
                            ? DexAnnotations.joinSignature(text)
                            : null);
            List<?> own = i < attached.size() ? (List<?>) attached.get(i) : List.of();
            for (int j = 0; j < own.size(); j++) {
                if (((Number) ((List<?>) visibilities.get(i)).get(j)).intValue() == AnnotationVisibility.RUNTIME) {
                    AnnotationNode annotation = (AnnotationNode) own.get(j);
                    annotation.accept(component.visitAnnotation(annotation.desc, true));
                }
            }
            node.recordComponents.add(component);
        }
    }

    private FieldNode convertField(Field field) {
        DexAnnotations annotations = new DexAnnotations(field.getAnnotations());
        FieldNode converted = new FieldNode(
                field.getAccessFlags() & JVM_FLAGS,
                field.getName(),
                requireValueType(field.getType()),
                annotations.getSignature(),
                convertInitialValue(field));
        converted.visibleAnnotations = annotations.getVisible();
        return converted;
    }

    /** As in a class file, the types narrower than int have an Integer. */
    private @Nullable Object convertInitialValue(Field field) {
        EncodedValue encoded = field.getInitialValue();
        Object value = encoded == null ? null : DexConstants.of(encoded);
        if (value instanceof Boolean flag) {
            value = flag ? 1 : 0;
        } else if (value instanceof Character letter) {
            value = (int) letter;
        } else if (value instanceof Byte || value instanceof Short) {
            value = ((Number) value).intValue();
        }
        boolean fits = switch (field.getType()) {
            case "Z", "B", "C", "S", "I" -> value instanceof Integer;
            case "J" -> value instanceof Long;
            case "F" -> value instanceof Float;
            case "D" -> value instanceof Double;
            case "Ljava/lang/String;" -> value instanceof String;
            case "Ljava/lang/Class;" -> value instanceof Type type && type.getSort() != Type.METHOD;
            default -> false;
        };
        if (value != null && !fits) {
            throw createMalformedError(
                    "has an initial value for field " + field.getName() + " that is not of type " + field.getType());
        }
        return value;
    }

    private MethodNode convertMethod(Method method) {
        DexAnnotations annotations = new DexAnnotations(method.getAnnotations());
        MethodNode converted = new MethodNode(
                method.getAccessFlags() & JVM_FLAGS,
                method.getName(),
                DexDescriptors.of(method),
                annotations.getSignature(),
                annotations.getClassNames("Throws.value").toArray(new String[0]));
        if (AccessFlags.DECLARED_SYNCHRONIZED.isSet(method.getAccessFlags())) {
            converted.access |= Opcodes.ACC_SYNCHRONIZED; // for reflection: the code takes the monitor itself
        }
        converted.visibleAnnotations = annotations.getVisible();
        List<?> flags = annotations.getSystemList("MethodParameters.accessFlags");
        for (int i = 0; i < flags.size(); i++) {
            converted.visitParameter(
                    (String) annotations.getSystemList("MethodParameters.names").get(i), (Integer) flags.get(i));
        }
        method.getParameterTypes().forEach(type -> requireValueType(type.toString()));
        readParameterAnnotations((DexBackedMethod) method, converted);
        return converted;
    }

    /**
     * As in a class file, a constructor's table may omit synthetic parameters. Those of an enum or a member class come
     * first. A local class has them at both ends, so reflection returns its table as it is.
     */
    private void readParameterAnnotations(DexBackedMethod method, MethodNode converted) {
        List<? extends Set<? extends Annotation>> table = method.getParameterAnnotations();
        int parameterCount = method.getParameterTypes().size();
        int entryCount = Math.min(table.size(), parameterCount);
        boolean isConstructor = method.getName().equals("<init>");
        int firstIndex = 0;
        if (isConstructor && node.outerClass != null) {
            converted.visitAnnotableParameterCount(entryCount, true);
        } else if (isConstructor) {
            firstIndex = parameterCount - entryCount;
        }
        for (int index = 0; index < entryCount; index++) {
            List<AnnotationNode> visible = new DexAnnotations(table.get(index)).getVisible();
            for (AnnotationNode annotation : visible == null ? List.<AnnotationNode>of() : visible) {
                annotation.accept(converted.visitParameterAnnotation(firstIndex + index, annotation.desc, true));
            }
        }
    }

    private String toClassName(String descriptor) {
        if (descriptor.charAt(0) != 'L') {
            throw createMalformedError("uses " + descriptor + " as a class");
        }
        return DexDescriptors.toInternalName(descriptor);
    }

    private String requireValueType(String descriptor) {
        if (descriptor.equals("V")) {
            throw createMalformedError("has a field or parameter of type void");
        }
        return descriptor;
    }

    private DexInputException createMalformedError(String reason) {
        return image.createMalformedError("the class " + node.name.replace('/', '.') + " " + reason);
    }
}
