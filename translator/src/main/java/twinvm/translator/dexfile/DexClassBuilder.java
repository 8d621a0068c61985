package twinvm.translator.dexfile;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jf.dexlib2.AccessFlags;
import org.jf.dexlib2.AnnotationVisibility;
import org.jf.dexlib2.iface.Annotation;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.immutable.ImmutableClassDef;
import org.jf.dexlib2.immutable.ImmutableField;
import org.jf.dexlib2.immutable.ImmutableMethod;
import org.jf.dexlib2.immutable.ImmutableMethodParameter;
import org.jf.dexlib2.immutable.reference.ImmutableMethodReference;
import org.jf.dexlib2.immutable.value.ImmutableAnnotationEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableMethodEncodedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;
import twinvm.translator.SourceMethod;
import twinvm.translator.ir.SsaTypes;

/** Builds the dexlib2 definition of one class, with its methods translated. */
final class DexClassBuilder {
    private static final int CLASS_FLAGS = Opcodes.ACC_PUBLIC
            | Opcodes.ACC_FINAL
            | Opcodes.ACC_INTERFACE
            | Opcodes.ACC_ABSTRACT
            | Opcodes.ACC_SYNTHETIC
            | Opcodes.ACC_ANNOTATION
            | Opcodes.ACC_ENUM;
    /** ASM adds flags of its own above these. */
    private static final int JVM_FLAGS = 0xffff;

    private final ClassNode node;
    private final String type;
    private final Function<SourceMethod, MethodImplementation> compiler;

    private DexClassBuilder(ClassNode node, Function<SourceMethod, MethodImplementation> compiler) {
        this.node = node;
        this.type = SsaTypes.toDescriptor(node.name);
        this.compiler = compiler;
    }

    static ClassDef build(ClassNode node, Function<SourceMethod, MethodImplementation> compiler) {
        DexClassBuilder builder = new DexClassBuilder(node, compiler);
        return new ImmutableClassDef(
                builder.type,
                node.access & CLASS_FLAGS,
                node.superName == null ? null : SsaTypes.toDescriptor(node.superName),
                node.interfaces.stream().map(SsaTypes::toDescriptor).toList(),
                node.sourceFile,
                builder.buildClassAnnotations(),
                node.fields.stream().map(builder::buildField).toList(),
                node.methods.stream().map(builder::buildMethod).toList());
    }

    private ImmutableField buildField(FieldNode field) {
        return new ImmutableField(
                type,
                field.name,
                field.desc,
                field.access & JVM_FLAGS,
                EncodedValues.encodeInitialValue(field),
                new AnnotationSet(field.visibleAnnotations, field.invisibleAnnotations, field.signature).toSet(),
                Set.of());
    }

    private ImmutableMethod buildMethod(MethodNode method) {
        AnnotationSet annotations =
                new AnnotationSet(method.visibleAnnotations, method.invisibleAnnotations, method.signature);
        annotations.addClasses("Throws", method.exceptions);
        if (method.parameters != null) {
            annotations.addSystem(
                    "MethodParameters",
                    "names",
                    method.parameters.stream().map(parameter -> parameter.name).toList(),
                    "accessFlags",
                    method.parameters.stream()
                            .map(parameter -> parameter.access)
                            .toList());
        }
        MethodImplementation code =
                method.instructions.size() == 0 ? null : compiler.apply(new SourceMethod(node.name, method));
        int annotatedCount = getAnnotatedParameterCount(method);
        return new ImmutableMethod(
                type,
                method.name,
                buildParameters(method, annotatedCount),
                SsaTypes.getReturnType(method.desc),
                getAccessFlags(method),
                annotations.toSet(),
                Set.of(),
                code) {
            /** The writer takes the annotation table from these, and the prototype from the parameter types. */
            @Override
            public ImmutableList<? extends ImmutableMethodParameter> getParameters() {
                return super.getParameters().subList(0, annotatedCount);
            }
        };
    }

    /**
     * javac leaves a constructor's synthetic parameters out of its annotation table. In an enum or a member class they
     * come first, and the table is padded. A local class has them at both ends, so its table keeps its length.
     */
    private int getAnnotatedParameterCount(MethodNode method) {
        int parameterCount = Type.getArgumentCount(method.desc);
        int tableLength = Math.max(method.visibleAnnotableParameterCount, method.invisibleAnnotableParameterCount);
        boolean keepsLength = tableLength > 0 && method.name.equals("<init>") && node.outerClass != null;
        return keepsLength ? Math.min(tableLength, parameterCount) : parameterCount;
    }

    private static int getAccessFlags(MethodNode method) {
        int flags = method.name.equals("<clinit>") ? Opcodes.ACC_STATIC : method.access & JVM_FLAGS;
        if (method.name.startsWith("<")) {
            flags |= AccessFlags.CONSTRUCTOR.getValue();
        }
        if ((flags & (Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE)) == Opcodes.ACC_SYNCHRONIZED) {
            flags ^= Opcodes.ACC_SYNCHRONIZED | AccessFlags.DECLARED_SYNCHRONIZED.getValue();
        }
        return flags;
    }

    private static List<ImmutableMethodParameter> buildParameters(MethodNode method, int annotatedCount) {
        Type[] types = Type.getArgumentTypes(method.desc);
        List<ImmutableMethodParameter> parameters = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            int fromEnd = annotatedCount - i;
            AnnotationSet annotations = new AnnotationSet(
                    findParameterAnnotations(
                            fromEnd, method.visibleParameterAnnotations, method.visibleAnnotableParameterCount),
                    findParameterAnnotations(
                            fromEnd, method.invisibleParameterAnnotations, method.invisibleAnnotableParameterCount),
                    null);
            parameters.add(new ImmutableMethodParameter(types[i].getDescriptor(), annotations.toSet(), null));
        }
        return parameters;
    }

    /** The entry that is {@code fromEnd} entries before the end of a table of {@code length} entries, if any. */
    private static @Nullable List<AnnotationNode> findParameterAnnotations(
            int fromEnd, List<AnnotationNode> @Nullable [] table, int length) {
        return table == null || fromEnd < 1 || fromEnd > length ? null : table[length - fromEnd];
    }

    private Set<Annotation> buildClassAnnotations() {
        AnnotationSet annotations =
                new AnnotationSet(node.visibleAnnotations, node.invisibleAnnotations, node.signature);
        addNesting(annotations);
        annotations.addClasses("PermittedSubclasses", node.permittedSubclasses);
        if (node.recordComponents != null) {
            addRecord(node.recordComponents, annotations);
        }
        AnnotationNode defaults = new AnnotationNode(type);
        for (MethodNode method : node.methods) {
            if (method.annotationDefault != null) {
                defaults.visit(method.name, EncodedValues.encode(method.annotationDefault));
            }
        }
        if (defaults.values != null) {
            annotations.addSystem("AnnotationDefault", "value", defaults);
        }
        return annotations.toSet();
    }

    private void addNesting(AnnotationSet annotations) {
        String enclosing = node.outerClass;
        List<String> members = new ArrayList<>();
        for (InnerClassNode inner : node.innerClasses) {
            if (inner.name.equals(node.name)) {
                annotations.addSystem("InnerClass", "accessFlags", inner.access & JVM_FLAGS, "name", inner.innerName);
                enclosing = inner.outerName == null ? enclosing : inner.outerName;
            } else if (node.name.equals(inner.outerName)) {
                members.add(inner.name);
            }
        }
        annotations.addClasses("MemberClasses", members);
        if (node.nestHostClass != null) {
            annotations.addSystem("NestHost", "host", Type.getObjectType(node.nestHostClass));
        } else if (node.nestMembers != null) {
            annotations.addSystem(
                    "NestMembers",
                    "classes",
                    node.nestMembers.stream().map(Type::getObjectType).toList());
        }
        if (node.outerMethod != null) {
            ImmutableMethodReference method = new ImmutableMethodReference(
                    SsaTypes.toDescriptor(node.outerClass),
                    node.outerMethod,
                    SsaTypes.getParameterTypes(node.outerMethodDesc),
                    SsaTypes.getReturnType(node.outerMethodDesc));
            annotations.addSystem("EnclosingMethod", "value", new ImmutableMethodEncodedValue(method));
        } else if (enclosing != null) {
            annotations.addSystem("EnclosingClass", "value", Type.getObjectType(enclosing));
        }
    }

    private static void addRecord(List<RecordComponentNode> components, AnnotationSet annotations) {
        List<List<AnnotationNode>> visible = components.stream()
                .map(component ->
                        component.visibleAnnotations == null ? List.<AnnotationNode>of() : component.visibleAnnotations)
                .toList();
        annotations.addSystem(
                "Record",
                "componentNames",
                components.stream().map(component -> component.name).toList(),
                "componentTypes",
                components.stream()
                        .map(component -> Type.getType(component.descriptor))
                        .toList(),
                "componentSignatures",
                components.stream().map(DexClassBuilder::encodeSignature).toList(),
                "componentAnnotationVisibilities",
                visible.stream()
                        .map(own -> Collections.nCopies(own.size(), (byte) AnnotationVisibility.RUNTIME))
                        .toList(),
                "componentAnnotations",
                visible);
    }

    private static EncodedValue encodeSignature(RecordComponentNode component) {
        if (component.signature == null) {
            return EncodedValues.encode(null);
        }
        return new ImmutableAnnotationEncodedValue(
                AnnotationSet.getSystemType("Signature"),
                EncodedValues.encodeElements(List.of("value", List.of(component.signature))));
    }
}
