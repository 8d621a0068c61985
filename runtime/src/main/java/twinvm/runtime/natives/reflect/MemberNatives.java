package twinvm.runtime.natives.reflect;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.ParameterNode;
import org.objectweb.asm.tree.RecordComponentNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.ConstantPool;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.substitutions.SubstitutedClass;
import twinvm.runtime.trap.GuestFault;

/**
 * Makes the library's {@code Field}, {@code Method}, {@code Constructor}, {@code Parameter} and {@code RecordComponent}
 * objects. A field's {@code slot} is its index in its class, and a method's is its id.
 */
final class MemberNatives {
    private static final String PACKAGE = "java/lang/reflect/";

    private final GuestObjects objects;
    private final Linker linker;
    private final ClassInitializer initializer;

    private final Map<GuestClass, RawAnnotations> annotations = new WeakHashMap<>();

    MemberNatives(GuestObjects objects, Linker linker, ClassInitializer initializer) {
        this.objects = objects;
        this.linker = linker;
        this.initializer = initializer;
    }

    @Nullable
    NativeMethod bind(GuestMethod method) {
        return switch (method.getName()) {
            case "getDeclaredFields0" -> this::getDeclaredFields;
            case "getDeclaredMethods0" -> call -> getDeclaredExecutables(call, "Method");
            case "getDeclaredConstructors0" -> call -> getDeclaredExecutables(call, "Constructor");
            case "isRecord0" ->
                NativeMethod.ofBoolean(call -> call.getClassArgument(0).isRecord());
            case "getRecordComponents0" -> this::getRecordComponents;
            case "getParameters0" -> this::getParameters;
            case "getGenericSignature0" ->
                call -> call.newString(call.getClassArgument(0).getNode().signature);
            case "getRawAnnotations" -> call -> getClassAnnotations(call.getClassArgument(0), RawAnnotations.DECLARED);
            case "getRawTypeAnnotations" ->
                call -> getClassAnnotations(call.getClassArgument(0), RawAnnotations.ON_TYPES);
            case "getTypeAnnotationBytes0" ->
                call -> getTypeAnnotations(call, method.getOwner().getName().endsWith("Field"));
            case "getConstantPool" -> MemberNatives::newConstantPool;
            case "getUTF8At0" ->
                call -> call.newString(getAnnotations(call.getClassArgument(1)).readUtf8(call.getInt(2)));
            case "getIntAt0" -> createNumberGetter(ConstantPool.INTEGER);
            case "getFloatAt0" -> createNumberGetter(ConstantPool.FLOAT);
            case "getLongAt0" -> createNumberGetter(ConstantPool.LONG);
            case "getDoubleAt0" -> createNumberGetter(ConstantPool.DOUBLE);
            default -> null;
        };
    }

    private NativeMethod createNumberGetter(int tag) {
        return call -> getAnnotations(call.getClassArgument(1)).readNumber(call.getInt(2), tag);
    }

    /** Such a class's metadata lists no annotations, although its file has some. */
    private static boolean hasMalformedAnnotations(GuestClass type) {
        return type.getDefinition() instanceof ClassFile file && file.hasMalformedAnnotations();
    }

    /** The arguments are a class, and whether only its public members are requested. */
    private static boolean isRequested(NativeCall call, int access) {
        return (access & SubstitutedClass.ACC_INJECTED) == 0 && (!call.getBoolean(1) || (access & ACC_PUBLIC) != 0);
    }

    private long getDeclaredFields(NativeCall call) {
        GuestClass type = call.getClassArgument(0);
        initializer.verify(type);
        List<GuestField> requested = new ArrayList<>();
        for (GuestField field : type.getLayout().getFields()) {
            // The JDK's lambda classes have no field for their only instance.
            boolean isStubInstance =
                    type.isGenerated() && type.getHost() != null && field.hasAnyFlag(Opcodes.ACC_STATIC);
            if (!isStubInstance && isRequested(call, field.node().access)) {
                linker.loadType(type, Type.getType(field.getDescriptor()));
                requested.add(field);
            }
        }
        return objects.newArray("[L" + PACKAGE + "Field;", requested, field -> newField(call, field));
    }

    private int newField(NativeCall call, GuestField field) {
        GuestClass owner = field.owner();
        int object = newMember(call, "Field", owner, field.node().signature);
        objects.setInt(object, "slot", owner.getNode().fields.indexOf(field.node()));
        objects.setInt(object, "modifiers", (char) field.node().access);
        objects.setInt(object, "trustedFinal", field.isTrustedFinal() ? 1 : 0);
        objects.setReference(object, "name", objects.getStrings().intern(field.getName()));
        objects.setReference(object, "type", getMirror(owner, Type.getType(field.getDescriptor())));
        if (field.node().visibleAnnotations != null || hasMalformedAnnotations(owner)) {
            setBytes(object, "annotations", getAnnotations(owner).findMemberAttribute(field, RawAnnotations.DECLARED));
        }
        return object;
    }

    /** Loads every class first, since each that a user-defined loader must find starts this native again. */
    private long getDeclaredExecutables(NativeCall call, String kind) {
        GuestClass type = call.getClassArgument(0);
        initializer.verify(type);
        List<GuestMethod> requested = new ArrayList<>();
        for (GuestMethod method : type.getMethods()) {
            boolean isOfKind = kind.equals("Method")
                    ? !method.getName().startsWith("<")
                    : method.getName().equals("<init>");
            if (isOfKind && isRequested(call, method.getNode().access)) {
                for (Type parameter : Type.getArgumentTypes(method.getDescriptor())) {
                    linker.loadType(type, parameter);
                }
                linker.loadType(type, Type.getReturnType(method.getDescriptor()));
                requested.add(method);
            }
        }
        return objects.newArray("[L" + PACKAGE + kind + ";", requested, method -> newExecutable(call, kind, method));
    }

    private int newExecutable(NativeCall call, String kind, GuestMethod method) {
        GuestClass owner = method.getOwner();
        MethodNode node = method.getNode();
        int object = newMember(call, kind, owner, node.signature);
        objects.setInt(object, "slot", method.getId());
        objects.setInt(object, "modifiers", (char) node.access);
        List<Type> exceptions = new ArrayList<>();
        for (String exception : node.exceptions) {
            exceptions.add(Type.getObjectType(exception));
        }
        objects.setReference(object, "exceptionTypes", newMirrorArray(owner, exceptions));
        objects.setReference(
                object, "parameterTypes", newMirrorArray(owner, List.of(Type.getArgumentTypes(node.desc))));
        if (node.visibleAnnotations != null
                || node.visibleParameterAnnotations != null
                || hasMalformedAnnotations(owner)) {
            setBytes(object, "annotations", getAnnotations(owner).findMemberAttribute(method, RawAnnotations.DECLARED));
            setBytes(
                    object,
                    "parameterAnnotations",
                    getAnnotations(owner).findMemberAttribute(method, RawAnnotations.ON_PARAMETERS));
        }
        if (kind.equals("Method")) {
            objects.setReference(object, "name", objects.getStrings().intern(node.name));
            objects.setReference(object, "returnType", getMirror(owner, Type.getReturnType(node.desc)));
            if (node.annotationDefault != null || hasMalformedAnnotations(owner)) {
                setBytes(
                        object,
                        "annotationDefault",
                        getAnnotations(owner).findMemberAttribute(method, RawAnnotations.DEFAULT));
            }
        }
        return object;
    }

    private long getRecordComponents(NativeCall call) {
        GuestClass type = call.getClassArgument(0);
        List<RecordComponentNode> nodes = Objects.requireNonNullElse(type.getNode().recordComponents, List.of());
        return !type.isRecord()
                ? 0
                : objects.newArray(
                        "[L" + PACKAGE + "RecordComponent;",
                        nodes,
                        node -> newComponent(call, node, nodes.indexOf(node)));
    }

    private int newComponent(NativeCall call, RecordComponentNode node, int index) {
        GuestClass owner = call.getClassArgument(0);
        int object = newMember(call, "RecordComponent", owner, node.signature);
        objects.setReference(object, "name", objects.getStrings().intern(node.name));
        objects.setReference(object, "type", getMirror(owner, Type.getType(node.descriptor)));
        GuestMethod accessor = owner.findDeclaredMethod(node.name + "()" + node.descriptor);
        objects.setReference(object, "accessor", accessor == null ? 0 : newExecutable(call, "Method", accessor));
        setBytes(object, "annotations", getAnnotations(owner).findComponentAttribute(index, RawAnnotations.DECLARED));
        setBytes(
                object,
                "typeAnnotations",
                getAnnotations(owner).findComponentAttribute(index, RawAnnotations.ON_TYPES));
        return object;
    }

    private long getParameters(NativeCall call) {
        int executable = call.getReference(0);
        List<ParameterNode> nodes = getMethod(executable).getNode().parameters;
        if (nodes == null) {
            return 0;
        }
        for (ParameterNode node : nodes) {
            if (ClassFile.INVALID_NAME.equals(node.name)) {
                throw new GuestFault(IllegalArgumentException.class, "Constant pool index out of bounds");
            }
        }
        return objects.newArray("[L" + PACKAGE + "Parameter;", nodes, node -> {
            int object = objects.allocate(call.loadInitializedClass(PACKAGE + "Parameter"));
            objects.setReference(object, "name", call.newString(node.name));
            objects.setInt(object, "modifiers", node.access);
            objects.setReference(object, "executable", executable);
            objects.setInt(object, "index", nodes.indexOf(node));
            return object;
        });
    }

    private int getClassAnnotations(GuestClass type, String attribute) {
        boolean hasAny = type.getNode().visibleAnnotations != null
                || type.getNode().visibleTypeAnnotations != null
                || hasMalformedAnnotations(type);
        return hasAny ? newByteArray(getAnnotations(type).findClassAttribute(attribute)) : 0;
    }

    private int getTypeAnnotations(NativeCall call, boolean isField) {
        int member = call.getReference(0);
        GuestClass owner = objects.getMirrors().getMirroredClass(objects.getInt(member, "clazz"));
        RawAnnotations raw = getAnnotations(owner);
        return newByteArray(
                isField
                        ? raw.findMemberAttribute(
                                owner.getLayout().getFields().get(objects.getInt(member, "slot")),
                                RawAnnotations.ON_TYPES)
                        : raw.findMemberAttribute(getMethod(member), RawAnnotations.ON_TYPES));
    }

    /** The library passes the pool's only field to each of its natives, so that field can hold the class. */
    private static long newConstantPool(NativeCall call) {
        int pool = call.getObjects().allocate(call.loadInitializedClass("jdk/internal/reflect/ConstantPool"));
        call.getObjects().setReference(pool, "constantPoolOop", call.getReference(0));
        return pool;
    }

    private int newMember(NativeCall call, String kind, GuestClass owner, @Nullable String signature) {
        int object = objects.allocate(call.loadInitializedClass(PACKAGE + kind));
        objects.setReference(object, "clazz", call.getMirror(owner));
        objects.setReference(object, "signature", call.newString(signature));
        return object;
    }

    private GuestMethod getMethod(int executable) {
        return objects.getMethodArea().getMethodById(objects.getInt(executable, "slot"));
    }

    private RawAnnotations getAnnotations(GuestClass type) {
        return annotations.computeIfAbsent(type, key -> new RawAnnotations(key.getDefinition()));
    }

    private int getMirror(GuestClass from, Type type) {
        return objects.getMirrors().getMirror(linker.loadType(from, type));
    }

    private int newMirrorArray(GuestClass from, List<Type> types) {
        return objects.newArray("[Ljava/lang/Class;", types, type -> getMirror(from, type));
    }

    private void setBytes(int object, String field, byte @Nullable [] content) {
        objects.setReference(object, field, newByteArray(content));
    }

    private int newByteArray(byte @Nullable [] content) {
        return content == null ? 0 : objects.newByteArray(content);
    }
}
