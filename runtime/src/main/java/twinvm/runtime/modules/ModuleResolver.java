package twinvm.runtime.modules;

import java.io.File;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Selects the root modules as the {@code java} launcher does (JEP 261), and resolves them with the host's resolver. */
final class ModuleResolver {
    private ModuleResolver() {}

    /** The modules of the boot layer, by name. {@code sourceModule} was compiled in memory, and is a root. */
    static SortedMap<String, ResolvedModule> resolve(LauncherOptions options, @Nullable ModuleReference sourceModule) {
        ModuleFinder modulePath = ModuleFinder.compose(
                new FixedFinder(sourceModule == null ? List.of() : List.of(sourceModule)),
                ModuleFinder.of(getModulePath(options)));
        ModuleFinder observable = ModuleFinder.compose(ModuleFinder.ofSystem(), modulePath);

        Set<String> roots = new TreeSet<>(options.getModuleNames(LauncherOption.ADD_MODULES));
        boolean addsDefaultRoots = roots.remove("ALL-DEFAULT") || options.getMainModule() == null;
        boolean addsSystemModules = roots.remove("ALL-SYSTEM");
        boolean addsModulePath = roots.remove("ALL-MODULE-PATH");
        if (options.getMainModule() != null) {
            roots.add(options.getMainModule());
        }
        if (sourceModule != null) {
            roots.add(sourceModule.descriptor().name());
        }
        if (options.has(LauncherOption.LIMIT_MODULES)) {
            observable = limitModules(observable, options.getModuleNames(LauncherOption.LIMIT_MODULES), roots);
        }

        List<ModuleReference> implied = new ArrayList<>(addsModulePath ? modulePath.findAll() : Set.of());
        for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
            if (addsSystemModules || (addsDefaultRoots && isDefaultRoot(module.descriptor()))) {
                implied.add(module);
            }
        }
        for (ModuleReference module : implied) {
            if (observable.find(module.descriptor().name()).isPresent()) {
                roots.add(module.descriptor().name());
            }
        }

        SortedMap<String, ResolvedModule> resolved = new TreeMap<>();
        for (ResolvedModule module : Configuration.empty()
                .resolveAndBind(observable, ModuleFinder.of(), roots)
                .modules()) {
            resolved.put(module.name(), module);
        }
        checkSplitPackages(resolved.values());
        return resolved;
    }

    private static Path[] getModulePath(LauncherOptions options) {
        String modulePath = options.getLastValue(LauncherOption.MODULE_PATH);
        List<Path> elements = new ArrayList<>();
        for (String element : modulePath == null ? new String[0] : modulePath.split(File.pathSeparator)) {
            elements.add(Path.of(element));
        }
        return elements.toArray(new Path[0]);
    }

    static boolean isIncubating(String moduleName) {
        return moduleName.startsWith("jdk.incubator.");
    }

    static boolean isDefaultRoot(String moduleName) {
        Optional<ModuleReference> module = ModuleFinder.ofSystem().find(moduleName);
        return module.isPresent() && isDefaultRoot(module.get().descriptor());
    }

    private static boolean isDefaultRoot(ModuleDescriptor module) {
        for (ModuleDescriptor.Exports exports : module.exports()) {
            if (!exports.isQualified()) {
                return !isIncubating(module.name());
            }
        }
        return false;
    }

    /** A finder of the {@code limits}, their dependencies and the {@code roots}. */
    private static ModuleFinder limitModules(ModuleFinder finder, List<String> limits, Set<String> roots) {
        List<ModuleReference> modules = new ArrayList<>();
        for (ResolvedModule module :
                Configuration.empty().resolve(finder, ModuleFinder.of(), limits).modules()) {
            modules.add(module.reference());
        }
        for (String root : roots) {
            finder.find(root).ifPresent(modules::add);
        }
        return new FixedFinder(modules);
    }

    /** The built-in loaders find a class by its package, so even a concealed package must be in only one module. */
    private static void checkSplitPackages(Collection<ResolvedModule> modules) {
        Map<String, String> moduleNamesByPackage = new HashMap<>();
        for (ResolvedModule module : modules) {
            for (String packageName : module.reference().descriptor().packages()) {
                String other = moduleNamesByPackage.put(packageName, module.name());
                if (other != null) {
                    throw new ResolutionException(
                            "Package " + packageName + " in both module " + other + " and module " + module.name());
                }
            }
        }
    }

    private record FixedFinder(List<ModuleReference> modules) implements ModuleFinder {
        @Override
        public Optional<ModuleReference> find(String name) {
            for (ModuleReference module : modules) {
                if (module.descriptor().name().equals(name)) {
                    return Optional.of(module);
                }
            }
            return Optional.empty();
        }

        @Override
        public Set<ModuleReference> findAll() {
            return Set.copyOf(modules);
        }
    }
}
