package twinvm.runtime.classes;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.heap.Root;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.trap.OutOfLine;

/** A loaded and linked class, interface, array class or primitive type. */
public final class GuestClass {
    /** The states of JVMS §5.5. */
    public enum State {
        LINKED,
        INITIALIZING,
        INITIALIZED,
        FAILED
    }

    private static final GuestMethod[] NO_METHODS = {};

    // The switch loop inlines type tests and method selection, so their fields are public.

    public final int id;

    /** One bit for the id of each class that this one is known to be assignable to. */
    public long[] supertypes;

    /** Null unless this is an array class. */
    public @Nullable GuestClass componentType;

    /** The method that each virtual call selects for instances of this class. */
    public GuestMethod[] virtualTable = NO_METHODS;

    /** Pairs of an interface method and the method that it selects. {@link MethodTables} maintains this hash table. */
    public @Nullable GuestMethod[] interfaceTable = new GuestMethod[2];

    private final ClassDefinition definition;
    private final ClassNode node;
    private final ClassLoaderData loader;
    private final @Nullable HiddenClassData hiddenData;
    private final @Nullable GuestClass superclass;
    private final List<GuestClass> interfaces;
    private final Map<String, GuestMethod> methods = new LinkedHashMap<>();
    private final FieldLayout layout;
    private final Root mirror;
    private final Root statics;

    private State state = State.LINKED;
    private boolean verified;
    private @Nullable GuestClass nestHost;
    private @Nullable Map<String, GuestField> fieldsByName;
    private boolean unloaded;
    private int stubCount;

    @Nullable
    GuestClass arrayClass;

    @Nullable
    GuestClass host;

    /** Caches {@link ClassLoaderData#getModule}. */
    @Nullable
    GuestModule module;

    boolean generated;
    boolean nestmateOfHost;

    GuestClass(
            int id,
            ClassDefinition definition,
            ClassLoaderData loader,
            @Nullable HiddenClassData hiddenData,
            @Nullable GuestClass superclass,
            List<GuestClass> interfaces) {
        this.id = id;
        this.definition = definition;
        this.node = definition.getNode();
        this.loader = loader;
        this.superclass = superclass;
        this.interfaces = interfaces;
        this.hiddenData = hiddenData;
        this.mirror = addRoot(0);
        this.statics = addRoot(0);
        BitSet inherited = superclass == null ? new BitSet() : BitSet.valueOf(superclass.supertypes);
        for (GuestClass implemented : interfaces) {
            inherited.or(BitSet.valueOf(implemented.supertypes));
        }
        inherited.set(id);
        this.supertypes = inherited.toLongArray();
        this.layout = new FieldLayout(this);
    }

    /** The class id, which the header of each instance holds. */
    public int getId() {
        return id;
    }

    /** The internal name: {@code java/lang/String}, {@code [I} or {@code int}. */
    public String getName() {
        return node.name;
    }

    /** The name that {@code Class.getName} gives. */
    public String getJavaName() {
        if (componentType != null && !componentType.isPrimitive()) {
            return componentType.isArray()
                    ? "[" + componentType.getJavaName()
                    : "[L" + componentType.getJavaName() + ";";
        }
        String name = node.name.replace('/', '.');
        return host == null ? name : name + "/0x" + HexFormat.of().toHexDigits((long) id);
    }

    public static String getPackageName(String internalName) {
        return internalName.substring(0, Math.max(0, internalName.lastIndexOf('/')));
    }

    /** Whether both classes are in one run-time package (JVMS §5.3). */
    public boolean sharesPackageWith(GuestClass other) {
        return loader == other.loader && getPackageName(getName()).equals(getPackageName(other.getName()));
    }

    public String getDescriptor() {
        if (definition instanceof BuiltInDefinition builtIn) {
            return builtIn.descriptor();
        }
        return "L" + getName() + ";";
    }

    public ClassDefinition getDefinition() {
        return definition;
    }

    public ClassNode getNode() {
        return node;
    }

    public ClassLoaderData getLoader() {
        return loader;
    }

    /** The owner of the class's roots if the class can be unloaded before its loader; otherwise null. */
    public @Nullable HiddenClassData getHiddenData() {
        return hiddenData;
    }

    /** A root that keeps {@code reference} alive until this class is unloaded. */
    public Root addRoot(int reference) {
        return hiddenData != null ? hiddenData.addRoot(reference) : loader.addRoot(reference);
    }

    /** A guest object whose reachability keeps this class loaded; 0 if the class is never unloaded. */
    public int getKeepAliveReference() {
        if (hiddenData != null) {
            return hiddenData.getMirror();
        }
        return loader.getKind() == ClassLoaderData.Kind.USER ? loader.getObject().ref : 0;
    }

    /** Once this is true, the class's id and its methods' ids may belong to other classes. */
    public boolean isUnloaded() {
        return unloaded;
    }

    void markUnloaded() {
        unloaded = true;
    }

    /** Whether the class's code has passed verification (JVMS §4.10). */
    public boolean isVerified() {
        return verified;
    }

    public void markVerified() {
        verified = true;
    }

    /** The number, counted from 1, for the name of the next stub that the VM writes for this class. */
    public int allocateStubNumber() {
        return ++stubCount;
    }

    public @Nullable GuestClass getSuperclass() {
        return superclass;
    }

    public List<GuestClass> getInterfaces() {
        return interfaces;
    }

    /** Whether the class has any of these access flags. */
    public boolean hasAnyFlag(int accessFlags) {
        return (node.access & accessFlags) != 0;
    }

    public boolean isInterface() {
        return hasAnyFlag(Opcodes.ACC_INTERFACE);
    }

    public boolean isRecord() {
        return hasAnyFlag(Opcodes.ACC_RECORD) && "java/lang/Record".equals(node.superName);
    }

    public boolean isArray() {
        return componentType != null;
    }

    public boolean isPrimitive() {
        return componentType == null && definition instanceof BuiltInDefinition;
    }

    /** The type of an array class's elements. */
    public GuestClass getComponentType() {
        return Objects.requireNonNull(componentType, "not an array class");
    }

    /** For a hidden class, the class on whose behalf it was defined; otherwise null. */
    public @Nullable GuestClass getHost() {
        return host;
    }

    /** Whether this is a hidden class that shares its host's private members. */
    public boolean isNestmateOfHost() {
        return nestmateOfHost;
    }

    /** The host of the nest that this class is a member of, once that has been validated (JVMS §5.4.4); otherwise null. */
    public @Nullable GuestClass getValidatedNestHost() {
        return nestHost;
    }

    public void setValidatedNestHost(GuestClass validatedHost) {
        nestHost = validatedHost;
    }

    /** For a stub, the class whose names and access rights it uses; otherwise this class. */
    public GuestClass getPrincipal() {
        return generated && host != null ? host.getPrincipal() : this;
    }

    /** Whether this is a stub or twinvm's guest code. It passes every access check and is omitted from stack traces. */
    public boolean isGenerated() {
        return generated;
    }

    /** Whether its instructions count as the application's rather than the library's. */
    public boolean isApplication() {
        return loader.getKind() != ClassLoaderData.Kind.BOOT && !generated;
    }

    public State getState() {
        return state;
    }

    public void setState(State state) {
        this.state = state;
    }

    /** The guest's {@code Class} object; null until its first use. */
    public Root getMirror() {
        return mirror;
    }

    /** The heap object that holds the static fields; null until initialization starts. */
    public Root getStatics() {
        return statics;
    }

    public FieldLayout getLayout() {
        return layout;
    }

    public Collection<GuestMethod> getMethods() {
        return methods.values();
    }

    void addMethod(GuestMethod method) {
        methods.put(method.getSignature(), method);
    }

    /** The method that this class itself declares with a signature such as {@code work()I}, or null. */
    public @Nullable GuestMethod findDeclaredMethod(String signature) {
        return methods.get(signature);
    }

    /** A declared method that the VM relies on. */
    public GuestMethod getDeclaredMethod(String signature) {
        return Objects.requireNonNull(methods.get(signature), signature);
    }

    /** The field of this name in this class or a superclass, or null. For the VM's own use of library classes. */
    public @Nullable GuestField findField(String name) {
        if (fieldsByName == null) {
            fieldsByName = new HashMap<>();
            for (GuestClass type = this; type != null; type = type.superclass) {
                for (GuestField field : type.layout.getFields()) {
                    fieldsByName.putIfAbsent(field.getName(), field);
                }
            }
        }
        return fieldsByName.get(name);
    }

    /** The offset of a field that the VM relies on. */
    public int getFieldOffset(String fieldName) {
        return Objects.requireNonNull(findField(fieldName), fieldName).offset();
    }

    /** Whether an instance of this class is an instance of {@code other} (JVMS §6.5, checkcast). */
    public boolean isSubtypeOf(GuestClass other) {
        int word = other.id >> 6;
        return (word < supertypes.length && (supertypes[word] >>> other.id & 1) != 0)
                || (other.componentType != null && componentType != null && SlowPath.isCovariant(this, other));
    }

    /** An array class's supertypes need not exist when it is defined, so each is cached when a test first finds it. */
    private boolean isCovariantWith(GuestClass array) {
        if (!getComponentType().isSubtypeOf(array.getComponentType())) {
            return false;
        }
        BitSet extended = BitSet.valueOf(supertypes);
        extended.set(array.id);
        supertypes = extended.toLongArray();
        return true;
    }

    @Override
    public String toString() {
        return getJavaName();
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static boolean isCovariant(GuestClass array, GuestClass other) {
            return array.isCovariantWith(other);
        }
    }
}
