package twinvm.runtime.modules;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A run-time module (JVMS §5.3.6), like HotSpot's {@code ModuleEntry}: one of the boot layer, one that the program has
 * defined, or a loader's unnamed module. The library reports each read edge and export that it adds.
 */
public final class GuestModule {
    private static final Set<String> UPGRADEABLE_MODULES =
            Set.of("java.compiler", "jdk.graal.compiler", "jdk.graal.compiler.management");

    private final @Nullable String name;
    private final @Nullable String version;
    private final String loaderNameAndId;
    private final boolean isOpen;
    private final boolean isInJdk;

    // Null outside the boot layer.
    private final @Nullable BootLayer layer;
    private final @Nullable ModuleReference reference;

    // Sets of modules are weak, so that they do not retain the modules of an unloaded class loader.
    private final Set<GuestModule> addedReads = Collections.newSetFromMap(new WeakHashMap<>());
    private final Map<String, Set<GuestModule>> addedQualifiedExports = new HashMap<>();
    private final Set<String> addedExportsToAll = new HashSet<>();
    private final Set<String> addedExportsToUnnamed = new HashSet<>();
    private boolean readsAllUnnamed;

    /** The unqualified exports that have been looked up. A descriptor can only be searched linearly. */
    private final Set<String> knownExportsToAll = new HashSet<>();

    /** A module outside the boot layer. {@code name} is null for an unnamed module. */
    public GuestModule(@Nullable String name, @Nullable String version, boolean isOpen, String loaderNameAndId) {
        this.name = name;
        this.version = version;
        this.isOpen = isOpen;
        this.loaderNameAndId = loaderNameAndId;
        this.isInJdk = false;
        this.layer = null;
        this.reference = null;
    }

    GuestModule(BootLayer layer, ModuleReference reference) {
        ModuleDescriptor descriptor = reference.descriptor();
        this.name = descriptor.name();
        this.version = descriptor.rawVersion().orElse(null);
        this.isOpen = descriptor.isOpen() || descriptor.isAutomatic();
        this.loaderNameAndId = BuiltInLoader.of(descriptor.name()).getNameAndId();
        this.isInJdk = ModuleFinder.ofSystem().find(descriptor.name()).isPresent();
        this.layer = layer;
        this.reference = reference;
    }

    /** Null for an unnamed module. */
    public @Nullable String getName() {
        return name;
    }

    public @Nullable String getVersion() {
        return version;
    }

    /** Whether stack traces and error messages include the version, which they omit for most of the JDK's modules. */
    public boolean showsVersion() {
        return version != null && (!isInJdk || UPGRADEABLE_MODULES.contains(name));
    }

    public boolean isInJdk() {
        return isInJdk;
    }

    public boolean isInBootLayer() {
        return layer != null;
    }

    /** The descriptor and content of a module of the boot layer. */
    public ModuleReference getReference() {
        return Objects.requireNonNull(reference, "not in the boot layer");
    }

    /** The loader of a module of the boot layer. */
    public BuiltInLoader getBuiltInLoader() {
        return BuiltInLoader.of(getReference().descriptor().name());
    }

    /** Lets this module read {@code target} or, if that is null, every unnamed module. */
    public void addReads(@Nullable GuestModule target) {
        if (target == null) {
            readsAllUnnamed = true;
        } else {
            addedReads.add(target);
        }
    }

    /** Exports a package to {@code target} or, if that is null, to every module. */
    public void addExports(String packageName, @Nullable GuestModule target) {
        if (target == null) {
            addedExportsToAll.add(packageName);
        } else {
            addedQualifiedExports
                    .computeIfAbsent(packageName, _ -> Collections.newSetFromMap(new WeakHashMap<>()))
                    .add(target);
        }
    }

    public void addExportsToAllUnnamed(String packageName) {
        addedExportsToUnnamed.add(packageName);
    }

    public boolean canRead(GuestModule target) {
        if (name == null || target == this || ModuleGraph.JAVA_BASE.equals(target.name)) {
            return true;
        }
        return addedReads.contains(target)
                || (target.name == null && readsAllUnnamed)
                || (layer != null
                        && target.isKnownToGraph()
                        && layer.getGraph().canRead(getReference().descriptor(), target.name));
    }

    /** The graph identifies modules by name, and a module of another layer may have the same name. */
    private boolean isKnownToGraph() {
        return name == null || layer != null;
    }

    /** Whether {@code target} may link to the public classes of one of this module's packages. */
    public boolean isExported(String packageName, GuestModule target) {
        return name == null
                || target == this
                || isOpen
                || isGrantedAtStartup(packageName, target, false)
                || addedExportsToAll.contains(packageName)
                || (target.name == null && addedExportsToUnnamed.contains(packageName))
                || addedQualifiedExports.getOrDefault(packageName, Set.of()).contains(target);
    }

    /**
     * Whether the descriptor or the command line exports or, if {@code open}, opens a package to {@code target}. A null
     * target stands for every module. False outside the boot layer.
     */
    public boolean isGrantedAtStartup(String packageName, @Nullable GuestModule target, boolean open) {
        if (layer == null) {
            return false;
        }
        ModuleDescriptor descriptor = getReference().descriptor();
        if (!open && isExportedToAll(descriptor, packageName)) {
            return true;
        }
        return target != null && target.isKnownToGraph()
                ? layer.getGraph().grantsTo(descriptor, packageName, target.name, open)
                : ModuleGraph.grantsToAll(descriptor, packageName, open);
    }

    private boolean isExportedToAll(ModuleDescriptor descriptor, String packageName) {
        return knownExportsToAll.contains(packageName)
                || (ModuleGraph.grantsToAll(descriptor, packageName, false) && knownExportsToAll.add(packageName));
    }

    /**
     * Checks that a class of this module may access a public class of {@code target} (JVMS §5.4.4). The class names are
     * binary names.
     *
     * @return HotSpot's message for the {@link IllegalAccessError}, or null if access is allowed
     */
    public @Nullable String findAccessError(String className, GuestModule target, String targetClassName) {
        String packageName = targetClassName.substring(0, Math.max(0, targetClassName.lastIndexOf('.')));
        String reason;
        if (!canRead(target)) {
            reason = this + " does not read " + target;
        } else if (!target.isExported(packageName, this)) {
            reason = target + " does not export " + packageName + " to " + this;
        } else {
            return null;
        }
        return "class " + className + " (in " + this + ") cannot access class " + targetClassName + " (in " + target
                + ") because " + reason;
    }

    /** As in {@code module java.sql of loader 'platform'}. */
    public String describeWithLoader() {
        String module = name == null ? "unnamed module" : "module " + name + (showsVersion() ? "@" + version : "");
        return module + " of loader " + loaderNameAndId;
    }

    /** HotSpot distinguishes unnamed modules by identity hash. The loader's name serves here, and needs no object. */
    @Override
    public String toString() {
        return name != null
                ? "module " + name
                : "unnamed module @0x" + HexFormat.of().toHexDigits(loaderNameAndId.hashCode() & Integer.MAX_VALUE);
    }
}
