package twinvm.runtime.modules;

import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolvedModule;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The modules that one VM starts with. Each {@link GuestModule} is created on first use. */
public final class BootLayer {
    private final Map<String, ModuleReference> jdkModulesByPackage = new HashMap<>();
    private final Map<String, GuestModule> modules = new HashMap<>();
    private ModuleGraph graph = new ModuleGraph(LauncherOptions.NONE, null);

    public BootLayer() {
        for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
            for (String packageName : module.descriptor().packages()) {
                jdkModulesByPackage.put(packageName, module);
            }
        }
    }

    public ModuleGraph getGraph() {
        return graph;
    }

    /** Sets the program's graph. The VM may have booted already, because booting uses only java.base. */
    public void setGraph(ModuleGraph programGraph) {
        graph = programGraph;
    }

    /** The JDK's module that contains a package such as {@code java.util}, whether or not it is in this layer. */
    public @Nullable ModuleReference findJdkModule(String packageName) {
        return jdkModulesByPackage.get(packageName);
    }

    /** This layer's module that contains a package such as {@code java.util}, or null. */
    public @Nullable GuestModule findModuleOfPackage(String packageName) {
        ModuleReference module = graph.findApplicationModule(packageName);
        if (module == null) {
            module = findJdkModule(packageName);
        }
        return module != null && graph.contains(module.descriptor().name()) ? getModule(module) : null;
    }

    /** This layer's module {@code name}, or null. */
    public @Nullable GuestModule findModule(String name) {
        GuestModule known = modules.get(name);
        if (known != null || name.equals(ModuleGraph.JAVA_BASE)) {
            return known != null ? known : findModuleOfPackage("java.lang");
        }
        ResolvedModule resolved = graph.getModules().get(name);
        return resolved == null ? null : getModule(resolved.reference());
    }

    /** The VM's module for {@code reference}, which is one of the JDK's or of the graph's. */
    public GuestModule getModule(ModuleReference reference) {
        GuestModule module = modules.get(reference.descriptor().name());
        if (module == null) {
            module = new GuestModule(this, reference);
            modules.put(reference.descriptor().name(), module);
        }
        return module;
    }
}
