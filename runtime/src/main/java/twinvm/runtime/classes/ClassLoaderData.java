package twinvm.runtime.classes;

import java.lang.module.ModuleReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.modules.BootLayer;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.trap.GuestFault;

/** The VM's data for one class loader: its namespace, and the roots of its classes' statics and constants. */
public final class ClassLoaderData implements RootSource {
    /**
     * The VM itself loads for {@code BOOT} and {@code APPLICATION}. It calls {@code loadClass} on a user-defined
     * loader.
     */
    public enum Kind {
        BOOT,
        APPLICATION,
        USER
    }

    private final Kind kind;
    private final String nameAndId;
    private final Root object;
    private final Map<String, GuestClass> initiated = new HashMap<>();
    private final List<GuestClass> defined = new ArrayList<>();
    private final MetadataRoots roots = new MetadataRoots();

    /** For each constrained class name, the loaders that must resolve it to the same class (JVMS §5.3.4). */
    private final Map<String, Set<ClassLoaderData>> constraints = new HashMap<>();

    private final GuestModule unnamedModule;

    // The named modules that the program has defined in this loader.
    private final Map<String, GuestModule> definedModulesByName = new HashMap<>();
    private final Map<String, GuestModule> definedModulesByPackage = new HashMap<>();

    /** Null for a user-defined loader. */
    private @Nullable BootLayer bootLayer;

    /** How error messages name the parent of a user-defined loader; null for the other kinds. */
    private @Nullable String parentNameAndId;

    ClassLoaderData(Kind kind, String nameAndId) {
        this.unnamedModule = new GuestModule(null, null, true, nameAndId);
        this.kind = kind;
        this.nameAndId = nameAndId;
        this.object = roots.addRoot(0);
    }

    public Kind getKind() {
        return kind;
    }

    public void setParentNameAndId(String name) {
        parentNameAndId = name;
    }

    public @Nullable String getParentNameAndId() {
        return parentNameAndId;
    }

    /** How error messages name the loader. */
    public String getNameAndId() {
        return nameAndId;
    }

    /**
     * The guest's {@code ClassLoader}. Null for the boot loader, and for the application loader until its first use.
     */
    public Root getObject() {
        return object;
    }

    /** The class {@code name} of which this is an initiating loader, or null. */
    public @Nullable GuestClass findLoadedClass(String name) {
        return initiated.get(name);
    }

    /** Records this loader as an initiating loader of {@code type} (JVMS §5.3). */
    public void recordInitiatedClass(GuestClass type) {
        ClassLoaderData definer = type.getLoader();
        for (ClassLoaderData constrained : constraints.getOrDefault(type.getName(), Set.of())) {
            GuestClass existing = constrained.findLoadedClass(type.getName());
            if (existing != null && existing != type) {
                throw LoaderConstraints.createLoadError(this, type, existing);
            }
        }
        if (initiated.putIfAbsent(type.getName(), type) == null && definer != this && definer.kind == Kind.USER) {
            // Code here may use the class at any time, so it must not be unloaded first.
            addRoot(definer.object.ref);
        }
    }

    /**
     * Constrains this loader and {@code other} to resolve each class name in {@code descriptor} to the same class.
     * Returns the first name that they have already resolved to different classes, or null.
     */
    public @Nullable String addConstraints(String descriptor, ClassLoaderData other) {
        for (int index = 0; other != this && (index = descriptor.indexOf('L', index) + 1) > 0; ) {
            int end = descriptor.indexOf(';', index);
            // Only the boot loader defines classes in these packages.
            if (!descriptor.startsWith("java/", index) && !addConstraint(descriptor.substring(index, end), other)) {
                return descriptor.substring(index, end);
            }
            index = end;
        }
        return null;
    }

    private boolean addConstraint(String name, ClassLoaderData other) {
        Set<ClassLoaderData> group = new HashSet<>(constraints.getOrDefault(name, Set.of(this)));
        group.addAll(other.constraints.getOrDefault(name, Set.of(other)));
        GuestClass agreed = null;
        for (ClassLoaderData member : group) {
            GuestClass type = member.findLoadedClass(name);
            if (type != null && agreed != null && type != agreed) {
                return false;
            }
            agreed = type != null ? type : agreed;
        }
        for (ClassLoaderData member : group) {
            member.constraints.put(name, group);
        }
        return true;
    }

    /** Sets the modules of the boot loader or of the application loader. */
    public void setBootLayer(BootLayer layer) {
        bootLayer = layer;
    }

    public GuestModule getUnnamedModule() {
        return unnamedModule;
    }

    /** Records a named module that the program has defined in this loader. */
    public void defineModule(GuestModule module, List<String> packageNames) {
        definedModulesByName.put(Objects.requireNonNull(module.getName()), module);
        for (String packageName : packageNames) {
            definedModulesByPackage.put(packageName, module);
        }
    }

    public @Nullable GuestModule findDefinedModule(String name) {
        return definedModulesByName.get(name);
    }

    /** The module of this loader's classes in a package such as {@code java.util}. */
    public GuestModule getModuleOfPackage(String packageName) {
        if (bootLayer != null) {
            ModuleReference module = kind == Kind.BOOT
                    ? bootLayer.findJdkModule(packageName)
                    : bootLayer.getGraph().findApplicationModule(packageName);
            if (module != null) {
                return bootLayer.getModule(module);
            }
        }
        return definedModulesByPackage.getOrDefault(packageName, unnamedModule);
    }

    /** The module of this loader's class with an internal name. */
    public GuestModule getModuleOfClass(String className) {
        return getModuleOfPackage(toPackageName(className));
    }

    private static String toPackageName(String className) {
        return GuestClass.getPackageName(className).replace('/', '.');
    }

    /** The module of {@code type}. Primitive types and twinvm's guest code are in java.base. */
    public static GuestModule getModule(GuestClass type) {
        if (type.module == null) {
            type.module = computeModule(type);
        }
        return type.module;
    }

    private static GuestModule computeModule(GuestClass type) {
        GuestClass principal = type.getPrincipal();
        if (principal.isArray()) {
            return getModule(principal.getComponentType());
        }
        return principal.isPrimitive() || principal.isGenerated()
                ? principal.getLoader().getModuleOfPackage("java.lang")
                : principal.getLoader().getModuleOfClass(principal.getName());
    }

    /**
     * The loader of {@code type} as the guest sees it, or null for a user's loader. The VM's boot loader holds all of the
     * JDK's classes, including those of the modules that belong to the other two.
     */
    public static @Nullable BuiltInLoader findBuiltInLoader(GuestClass type) {
        return switch (type.getLoader().kind) {
            case BOOT -> {
                GuestModule module = getModule(type);
                yield module.isInBootLayer() ? module.getBuiltInLoader() : BuiltInLoader.BOOT;
            }
            case APPLICATION -> BuiltInLoader.APPLICATION;
            case USER -> null;
        };
    }

    /** Whether the guest's boot loader finds {@code type}, which this loader has defined. */
    public boolean isVisibleToBootLoader(GuestClass type) {
        GuestModule module = getModule(type);
        return !module.isInBootLayer()
                || (module.getBuiltInLoader() == BuiltInLoader.BOOT
                        && Objects.requireNonNull(bootLayer)
                                .getGraph()
                                .contains(Objects.requireNonNull(module.getName())));
    }

    /** Whether the application loader looks for a class in the library, and then never on the class path. */
    boolean delegatesToLibrary(String className) {
        GuestModule module = bootLayer == null ? null : bootLayer.findModuleOfPackage(toPackageName(className));
        return module != null ? module.isInJdk() : className.startsWith(JdkClasses.GUEST_PACKAGE);
    }

    /** Rejects a class file that depends on preview features, unless the program was started with them (JVMS §4.1). */
    void checkPreviewEnabled(ClassNode node) {
        int majorVersion = (char) node.version;
        if (majorVersion >= Opcodes.V12
                && (node.version & Opcodes.V_PREVIEW) == Opcodes.V_PREVIEW
                && !Objects.requireNonNull(bootLayer).getGraph().getOptions().has(LauncherOption.ENABLE_PREVIEW)) {
            throw new GuestFault(
                    UnsupportedClassVersionError.class,
                    "Preview features are not enabled for " + node.name + " (class file version " + majorVersion
                            + ".65535). Try running with '--enable-preview'");
        }
    }

    public List<GuestClass> getDefinedClasses() {
        return defined;
    }

    /** A root that keeps {@code reference} alive until this loader is unloaded. */
    public Root addRoot(int reference) {
        return roots.addRoot(reference);
    }

    /** Clears the roots and constraints, once the loader is unreachable. */
    void clearRoots() {
        roots.clearRoots();
        initiated.clear();
        for (Set<ClassLoaderData> group : constraints.values()) {
            group.remove(this);
        }
        constraints.clear();
    }

    @Override
    public String toString() {
        return switch (kind) {
            case BOOT -> "the boot loader";
            case APPLICATION -> "the application's loader";
            case USER -> "a loader of the program's";
        };
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        visitor.setHolder(this);
        roots.visitRoots(visitor);
    }
}
