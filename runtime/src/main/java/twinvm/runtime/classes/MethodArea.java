package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;

/**
 * The classes of one VM, by id and by loader. It loads a class on request (JVMS §5.3) and unloads it with its loader.
 */
public final class MethodArea implements RootSource {
    /** Runs a user's {@code loadClass}, which is guest code. */
    @FunctionalInterface
    public interface Delegation {
        /** The trap that makes {@code loader} record a class for {@code name}, or throw in the guest. */
        Trap requestClass(ClassLoaderData loader, String name);
    }

    /** Measures the method area and keeps it within its limit. */
    public interface Accounting {
        /** Traps, or throws the guest's {@code OutOfMemoryError}, if {@code definition} exceeds the limit. */
        default void reserveSpace(ClassLoaderData loader, ClassDefinition definition, boolean isWeak) {}

        default void onClassDefined(GuestClass type) {}

        /** Takes over visiting the roots of the user-defined {@code loader}, until it calls {@link #unload}. */
        default void onCreated(ClassLoaderData loader) {}

        /** Takes over visiting the roots of a weak hidden class, until it calls {@link #unload}. */
        default void onCreated(HiddenClassData data) {}
    }

    private static final List<Type> PRIMITIVES = List.of(
            Type.BOOLEAN_TYPE,
            Type.BYTE_TYPE,
            Type.CHAR_TYPE,
            Type.SHORT_TYPE,
            Type.INT_TYPE,
            Type.LONG_TYPE,
            Type.FLOAT_TYPE,
            Type.DOUBLE_TYPE,
            Type.VOID_TYPE);

    private final Heap heap;
    private final ClassSource library;
    private final ClassSource classPath;
    private final Delegation delegation;
    private final ClassLoaderData boot = new ClassLoaderData(ClassLoaderData.Kind.BOOT, "'bootstrap'");
    private final ClassLoaderData application = new ClassLoaderData(ClassLoaderData.Kind.APPLICATION, "'app'");
    private final List<ClassLoaderData> loaders = new ArrayList<>(List.of(boot, application));
    private final MethodRegistry methods = new MethodRegistry();
    private final BitSet freeClassIds = new BitSet();
    private final List<Runnable> unloadListeners = new ArrayList<>();
    private final Map<Character, GuestClass> primitives = new HashMap<>();
    private final List<Consumer<GuestClass>> definitionListeners = new ArrayList<>();

    private final ClassDefiner definer;
    private final Stubs stubs;

    /** Indexed by class id. Generated code reads it, so it is a public field. */
    public GuestClass[] classes = new GuestClass[1024];

    private Accounting accounting = new Accounting() {};
    private int nextClassId = 1;

    public MethodArea(Heap heap, ClassSource library, ClassSource classPath, Delegation delegation) {
        this.heap = heap;
        this.library = library;
        this.classPath = classPath;
        this.delegation = delegation;
        this.definer = new ClassDefiner(this);
        this.stubs = new Stubs(this);
        for (Type type : PRIMITIVES) {
            var definition = BuiltInDefinition.of(type.getClassName(), type.getDescriptor(), Opcodes.ACC_PUBLIC);
            primitives.put(
                    type.getDescriptor().charAt(0), definer.defineBuiltIn(definition, boot, null, null, List.of()));
        }
    }

    public ClassDefiner getDefiner() {
        return definer;
    }

    public MethodRegistry getMethodRegistry() {
        return methods;
    }

    public Stubs getStubs() {
        return stubs;
    }

    public ClassLoaderData getBootLoader() {
        return boot;
    }

    public ClassLoaderData getApplicationLoader() {
        return application;
    }

    public List<ClassLoaderData> getLoaders() {
        return loaders;
    }

    /** Creates the VM's data for the guest {@code ClassLoader} {@code object}. */
    public ClassLoaderData newUserLoader(int object, String nameAndId) {
        ClassLoaderData loader = new ClassLoaderData(ClassLoaderData.Kind.USER, nameAndId);
        loader.getObject().ref = object;
        loaders.add(loader);
        accounting.onCreated(loader);
        return loader;
    }

    /** Marks the classes of an unreachable user's loader as unloaded. {@link #purgeUnloadedClasses} must follow. */
    public void unload(ClassLoaderData loader) {
        loader.getDefinedClasses().forEach(GuestClass::markUnloaded);
        loader.clearRoots();
    }

    /** The same for an unreachable hidden class. */
    public void unload(HiddenClassData data) {
        data.getClasses().forEach(GuestClass::markUnloaded);
        data.clearRoots();
    }

    /**
     * Releases all that the host keeps for the unloaded classes, and frees their ids for reuse. The collection that
     * unloaded them must have ended, because until then the headers of dead objects still hold those ids.
     */
    public void purgeUnloadedClasses() {
        unloadListeners.forEach(Runnable::run);
        for (ClassLoaderData loader : loaders) {
            for (GuestClass type : loader.getDefinedClasses()) {
                if (type.isUnloaded()) {
                    Arrays.fill(classes, type.getId(), type.getId() + 2, null);
                    freeClassIds.set(type.getId());
                    methods.unregisterMethods(type);
                }
            }
            loader.getDefinedClasses().removeIf(GuestClass::isUnloaded);
        }
        loaders.removeIf(loader -> loader.getKind() == ClassLoaderData.Kind.USER && loader.getObject().ref == 0);
    }

    /** Runs {@code listener} after each collection that unloads classes, to drop its entries for those classes. */
    public void addUnloadListener(Runnable listener) {
        unloadListeners.add(listener);
    }

    Accounting getAccounting() {
        return accounting;
    }

    public void setAccounting(Accounting accounting) {
        this.accounting = accounting;
    }

    /** Calls {@code listener} with each class that is defined from now on. */
    public void addDefinitionListener(Consumer<GuestClass> listener) {
        definitionListeners.add(listener);
    }

    /** Reports the fully defined class {@code type} to the listeners, and returns it. */
    GuestClass notifyDefined(GuestClass type) {
        accounting.onClassDefined(type);
        for (Consumer<GuestClass> listener : definitionListeners) {
            listener.accept(type);
        }
        return type;
    }

    public GuestClass getClassById(int id) {
        return classes[id];
    }

    /** The class of a guest object that is not null. */
    @Expanded
    public GuestClass getClassOf(int[] memory, int object) {
        return classes[memory[object + ObjectLayout.CLASS_ID]];
    }

    public GuestMethod getMethodById(int id) {
        return methods.getMethod(id);
    }

    /** A class of the library that the VM relies on. */
    public GuestClass loadLibraryClass(String name) {
        return loadClass(boot, name);
    }

    /** A method of the library that the VM relies on, given its class and a signature such as {@code run(I)V}. */
    public GuestMethod loadLibraryMethod(String className, String signature) {
        return loadLibraryClass(className).getDeclaredMethod(signature);
    }

    /** The class for an internal name or array descriptor; a {@link NoClassDefFoundError} if there is none. */
    public GuestClass loadClass(ClassLoaderData loader, String name) {
        GuestClass type = findClass(loader, name);
        if (type == null) {
            throw new GuestFault(NoClassDefFoundError.class, classPath.describeMissing(name));
        }
        return type;
    }

    /** The class or primitive type that a field descriptor names. */
    public GuestClass loadDescriptor(ClassLoaderData loader, String descriptor) {
        GuestClass primitive = descriptor.length() == 1 ? primitives.get(descriptor.charAt(0)) : null;
        return primitive != null
                ? primitive
                : loadClass(loader, Type.getType(descriptor).getInternalName());
    }

    /** Like {@link #loadClass}, but null when the boot or application loader has no such class. */
    public @Nullable GuestClass findClass(ClassLoaderData loader, String name) {
        GuestClass type = loader.findLoadedClass(name);
        if (type == null) {
            type = name.startsWith("[") ? findArray(loader, name.substring(1)) : findNamedClass(loader, name);
            if (type != null) {
                loader.recordInitiatedClass(type);
            }
        }
        return type;
    }

    /** Like {@link #findClass}, for a name in the code of {@code from}, which may refer to a hidden class. */
    public @Nullable GuestClass findClassFrom(GuestClass from, String name) {
        if (from.getName().equals(name)) {
            return from;
        }
        if (from.host == null || !from.generated) {
            return findClass(from.getLoader(), name);
        }
        for (GuestClass ancestor = from.host; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (ancestor.getName().equals(name)) {
                return ancestor;
            }
        }
        return findClass(selectLoaderForStub(from.getLoader(), name), name);
    }

    /** A stub resolves library classes through the boot loader, so that {@code loader} sees no request for them. */
    ClassLoaderData selectLoaderForStub(ClassLoaderData loader, String name) {
        return name.startsWith("java/") || name.startsWith(JdkClasses.GUEST_PACKAGE) ? boot : loader;
    }

    private @Nullable GuestClass findArray(ClassLoaderData loader, String element) {
        GuestClass component;
        if (element.length() == 1) {
            component = element.equals("V") ? null : primitives.get(element.charAt(0));
        } else if (element.startsWith("L") && element.endsWith(";") && !element.startsWith("L[")) {
            component = findClass(loader, element.substring(1, element.length() - 1));
        } else {
            component = element.startsWith("[") ? findClass(loader, element) : null;
        }
        return component == null ? null : getArrayClass(component);
    }

    private @Nullable GuestClass findNamedClass(ClassLoaderData loader, String name) {
        if (loader.getKind() == ClassLoaderData.Kind.USER) {
            throw delegation.requestClass(loader, name);
        }
        if (loader == application && application.delegatesToLibrary(name)) {
            return findClass(boot, name);
        }
        ClassDefinition definition = (loader == boot ? library : classPath).findClass(name);
        if (definition == null) {
            return null;
        }
        if (!definition.getNode().name.equals(name)) {
            throw ClassFile.createWrongNameError(name, definition.getNode().name);
        }
        return definer.defineClass(loader, definition);
    }

    public GuestClass getArrayClass(GuestClass component) {
        if (component.arrayClass == null) {
            String name = "[" + component.getDescriptor();
            GuestClass array = definer.defineBuiltIn(
                    BuiltInDefinition.of(name, name, component.getNode().access & Opcodes.ACC_PUBLIC),
                    component.getLoader(),
                    component.getHiddenData(),
                    loadLibraryClass("java/lang/Object"),
                    List.of(loadLibraryClass("java/lang/Cloneable"), loadLibraryClass("java/io/Serializable")));
            array.componentType = component;
            component.arrayClass = array;
        }
        return component.arrayClass;
    }

    /** Lays out a class whose supertypes are loaded, builds its virtual table, and assigns its ids. */
    GuestClass linkClass(
            ClassDefinition definition,
            ClassLoaderData loader,
            @Nullable HiddenClassData hiddenData,
            @Nullable GuestClass superclass,
            List<GuestClass> interfaces) {
        int id = freeClassIds.isEmpty() ? nextClassId : freeClassIds.nextSetBit(0);
        GuestClass type = new GuestClass(id, definition, loader, hiddenData, superclass, interfaces);
        methods.createMethods(type);
        // This can still reject the class, so the ids are assigned only afterwards.
        MethodTables.buildVirtualTable(type);
        methods.registerMethods(type);
        freeClassIds.clear(id);
        nextClassId = Math.max(nextClassId, id + 2);
        if (nextClassId > classes.length) {
            classes = Arrays.copyOf(classes, classes.length * 2);
        }
        classes[type.getId()] = type;
        // Unsafe passes the object that holds the statics to guest code, which sees a plain Object.
        classes[type.getId() + 1] = Objects.requireNonNullElse(boot.findLoadedClass("java/lang/Object"), type);
        heap.registerShape(type.getLayout().getShape());
        heap.registerShape(type.getLayout().getStaticsShape());
        loader.getDefinedClasses().add(type);
        if (hiddenData != null) {
            hiddenData.getClasses().add(type);
        }
        return type;
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        boot.visitRoots(visitor);
        application.visitRoots(visitor);
    }
}
