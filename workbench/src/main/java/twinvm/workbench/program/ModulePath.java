package twinvm.workbench.program;

import java.io.File;
import java.io.Serializable;
import java.lang.module.FindException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.workbench.InputException;

/** A program's module graph, and the classes of the modules that were resolved from its module path. */
final class ModulePath implements Serializable {
    private static final long serialVersionUID = 1;

    private final LauncherOptions options;
    private final @Nullable SourceModule sourceModule;
    private final transient ModuleGraph graph;
    private final transient Map<String, ClassPathEntry> entriesByModuleName = new LinkedHashMap<>();
    private final transient List<File> files = new ArrayList<>();

    /** Throws an {@link InputException} if the modules cannot be resolved. */
    ModulePath(LauncherOptions options, @Nullable SourceModule sourceModule) {
        this.options = options;
        this.sourceModule = sourceModule;
        try {
            graph = new ModuleGraph(options, sourceModule == null ? null : sourceModule.toReference());
        } catch (FindException | ResolutionException | InvalidModuleDescriptorException e) {
            Throwable cause = e.getCause();
            throw new InputException("Cannot resolve the program's modules: " + e.getMessage()
                    + (cause == null ? "" : ": " + cause.getMessage()));
        }
        for (ModuleReference module : graph.getApplicationModules()) {
            if (module != graph.getSourceModule()) {
                Path location = Path.of(module.location().orElseThrow());
                files.add(location.toFile());
                entriesByModuleName.put(
                        module.descriptor().name(),
                        Files.isDirectory(location)
                                ? new DirectoryEntry(location.toFile(), "")
                                : new ArchiveEntry(location));
            }
        }
    }

    ModuleGraph getGraph() {
        return graph;
    }

    /** The classes of a module on the module path, or null. */
    @Nullable
    ClassPathEntry findModule(String moduleName) {
        return entriesByModuleName.get(moduleName);
    }

    /** The module on the module path that contains the package of a class, or null. */
    @Nullable
    ClassPathEntry findModuleOfClass(String internalName) {
        ModuleReference module = graph.findApplicationModule(
                GuestClass.getPackageName(internalName).replace('/', '.'));
        return module == null ? null : findModule(module.descriptor().name());
    }

    List<ClassPathEntry> getEntries() {
        return List.copyOf(entriesByModuleName.values());
    }

    /** The jars and directories of the modules. */
    List<File> getFiles() {
        return List.copyOf(files);
    }

    /** A child process resolves and opens the modules again after deserialization. */
    private Object readResolve() {
        return new ModulePath(options, sourceModule);
    }
}
