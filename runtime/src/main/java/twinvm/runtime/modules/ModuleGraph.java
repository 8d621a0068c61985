package twinvm.runtime.modules;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolvedModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The modules that a program starts with, what each reads, and what each exports or opens. It is immutable and
 * thread-safe. A module is identified by its name, and null stands for every unnamed module.
 */
public final class ModuleGraph {
    /** The module that every graph contains. */
    public static final String JAVA_BASE = "java.base";

    /** The target of an option that stands for every unnamed module. */
    public static final String ALL_UNNAMED = "ALL-UNNAMED";

    private final LauncherOptions options;
    private final @Nullable ModuleReference sourceModule;
    private final List<ModuleReference> applicationModules = new ArrayList<>();
    private final Map<String, ModuleReference> applicationModulesByPackage = new HashMap<>();

    /** Without options it is resolved on first use: most programs use only java.base, and would start more slowly. */
    private @Nullable SortedMap<String, ResolvedModule> modules;

    /**
     * Creates the graph for {@code options} and for the module that was compiled from source, if there is one.
     *
     * @throws java.lang.module.FindException if a module is missing or malformed
     * @throws java.lang.module.ResolutionException if the modules are inconsistent
     */
    public ModuleGraph(LauncherOptions options, @Nullable ModuleReference sourceModule) {
        this.options = options;
        this.sourceModule = sourceModule;
        if (sourceModule != null || !options.settings().isEmpty()) {
            for (ResolvedModule module : getModules().values()) {
                if (ModuleFinder.ofSystem().find(module.name()).isEmpty()) {
                    addApplicationModule(module.reference());
                }
            }
        }
    }

    private void addApplicationModule(ModuleReference module) {
        applicationModules.add(module);
        for (String packageName : module.descriptor().packages()) {
            applicationModulesByPackage.put(packageName, module);
        }
    }

    public LauncherOptions getOptions() {
        return options;
    }

    /** The module that was compiled from source, or null. */
    public @Nullable ModuleReference getSourceModule() {
        return sourceModule;
    }

    /** All modules, by name. */
    public synchronized SortedMap<String, ResolvedModule> getModules() {
        if (modules == null) {
            modules = ModuleResolver.resolve(options, sourceModule);
        }
        return modules;
    }

    /** The modules that are not the JDK's, sorted by name. */
    public List<ModuleReference> getApplicationModules() {
        return List.copyOf(applicationModules);
    }

    /** The module outside the JDK that contains a package such as {@code com.example}, or null. */
    public @Nullable ModuleReference findApplicationModule(String packageName) {
        return applicationModulesByPackage.get(packageName);
    }

    public boolean contains(String moduleName) {
        // Without options every default root is in the graph, so the costly resolution can wait.
        return moduleName.equals(JAVA_BASE)
                || (options.settings().isEmpty() && ModuleResolver.isDefaultRoot(moduleName))
                || getModules().containsKey(moduleName);
    }

    boolean canRead(ModuleDescriptor reader, @Nullable String target) {
        if (isTargetOf(LauncherOption.ADD_READS, reader.name(), target)) {
            return true;
        }
        if (target == null) {
            return reader.isAutomatic();
        }
        ResolvedModule resolved = getModules().get(reader.name());
        return resolved != null && resolved.reads().contains(getModules().get(target));
    }

    /** Whether {@code module} exports or, if {@code open}, opens a package to every module. */
    static boolean grantsToAll(ModuleDescriptor module, String packageName, boolean open) {
        return declaresGrant(module, packageName, null, open);
    }

    /** Whether {@code module} exports or, if {@code open}, opens a package to {@code target}. */
    boolean grantsTo(ModuleDescriptor module, String packageName, @Nullable String target, boolean open) {
        if (declaresGrant(module, packageName, target, open)) {
            return true;
        }
        String source = module.name() + "/" + packageName;
        return module.packages().contains(packageName)
                && (module.name().equals(target)
                        || isTargetOf(LauncherOption.ADD_OPENS, source, target)
                        || (!open && isTargetOf(LauncherOption.ADD_EXPORTS, source, target)));
    }

    private static boolean declaresGrant(
            ModuleDescriptor module, String packageName, @Nullable String target, boolean open) {
        if (module.isOpen() || module.isAutomatic()) {
            return module.packages().contains(packageName);
        }
        for (ModuleDescriptor.Opens opens : module.opens()) {
            if (opens.source().equals(packageName) && includesTarget(opens.targets(), target)) {
                return true;
            }
        }
        if (open) {
            return false;
        }
        for (ModuleDescriptor.Exports exports : module.exports()) {
            if (exports.source().equals(packageName) && includesTarget(exports.targets(), target)) {
                return true;
            }
        }
        return false;
    }

    private static boolean includesTarget(Set<String> targets, @Nullable String target) {
        return targets.isEmpty() || (target != null && targets.contains(target));
    }

    private boolean isTargetOf(LauncherOption option, String source, @Nullable String target) {
        return options.getTargetsBySource(option)
                .getOrDefault(source, List.of())
                .contains(target == null ? ALL_UNNAMED : target);
    }

    /** The warnings that {@code java} prints before it starts the program, without their prefix. */
    public List<String> getWarnings() {
        List<String> warnings = new ArrayList<>();
        if (options.settings().isEmpty() && sourceModule == null) {
            return warnings;
        }
        List<String> incubating = getModules().keySet().stream()
                .filter(ModuleResolver::isIncubating)
                .toList();
        if (!incubating.isEmpty()) {
            warnings.add("Using incubator modules: " + String.join(", ", incubating));
        }
        for (LauncherOption option :
                List.of(LauncherOption.ADD_READS, LauncherOption.ADD_EXPORTS, LauncherOption.ADD_OPENS)) {
            options.getTargetsBySource(option).forEach((source, targets) -> {
                String[] moduleAndPackage = source.split("/");
                if (!contains(moduleAndPackage[0])) {
                    warnOfUnknownModules(warnings, option, List.of(moduleAndPackage[0]));
                } else if (option != LauncherOption.ADD_READS && !containsPackage(source)) {
                    warnings.add("package " + moduleAndPackage[1] + " not in " + moduleAndPackage[0]);
                } else {
                    warnOfUnknownModules(warnings, option, targets);
                }
            });
        }
        LauncherOption nativeAccess = LauncherOption.ENABLE_NATIVE_ACCESS;
        warnOfUnknownModules(warnings, nativeAccess, options.getModuleNames(nativeAccess));
        return warnings;
    }

    private void warnOfUnknownModules(List<String> warnings, LauncherOption option, List<String> moduleNames) {
        for (String name : moduleNames) {
            if (!name.equals(ALL_UNNAMED) && !contains(name)) {
                warnings.add("Unknown module: " + name + " specified to " + option.getLongName());
            }
        }
    }

    /** Whether {@code moduleAndPackage}, such as {@code java.base/java.util}, names a module and one of its packages. */
    public boolean containsPackage(String moduleAndPackage) {
        String[] names = moduleAndPackage.split("/");
        ResolvedModule module = names.length == 2 ? getModules().get(names[0]) : null;
        return module != null && module.reference().descriptor().packages().contains(names[1]);
    }
}
