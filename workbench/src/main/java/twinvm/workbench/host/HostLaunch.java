package twinvm.workbench.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.OpenProgram;

/**
 * What the host's {@code java} needs to find a program as twinvm does.
 *
 * @param vmOptions the program's launcher options
 * @param mainModule the module of the main class, or null if that is on the class path
 */
public record HostLaunch(
        List<String> vmOptions, String classPath, @Nullable String mainModule) {
    /** Writes the classes that exist only in memory to the new file {@code jar}, which the result refers to. */
    public static HostLaunch prepare(OpenProgram program, Path jar) throws IOException {
        ModuleGraph graph = program.getClassPath().getModuleGraph();
        LauncherOptions options = graph.getOptions();
        ModuleReference sourceModule = graph.getSourceModule();
        String classPath = program.getClassPath().getSearchPath();
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(jar))) {
            if (sourceModule == null) {
                writeClasses(program.getClassPath().getClassesInMemory(), archive);
                return new HostLaunch(options.toVmArguments(), joinPaths(jar, classPath), options.getMainModule());
            }
            writeModule(sourceModule, archive);
        }
        String moduleName = sourceModule.descriptor().name();
        options = options.with(
                        LauncherOption.MODULE_PATH, joinPaths(jar, options.getLastValue(LauncherOption.MODULE_PATH)))
                .with(LauncherOption.ADD_MODULES, "ALL-DEFAULT," + moduleName);
        return new HostLaunch(options.toVmArguments(), classPath, moduleName);
    }

    /** The options for a JVM in which a harness on the class path calls {@code mainClass} by reflection. */
    public List<String> toHarnessOptions(String mainClass) {
        List<String> options = new ArrayList<>(vmOptions);
        if (mainModule != null) {
            String mainPackage = mainClass.substring(0, mainClass.lastIndexOf('.'));
            options.add("--add-modules=" + mainModule);
            options.add("--add-opens=" + mainModule + "/" + mainPackage + "=" + ModuleGraph.ALL_UNNAMED);
        }
        return options;
    }

    /** An empty element would stand for the working directory. */
    private static String joinPaths(Path first, @Nullable String rest) {
        return rest == null || rest.isEmpty() ? first.toString() : first + File.pathSeparator + rest;
    }

    private static void writeClasses(Map<String, ClassBytes> classes, ZipOutputStream archive) throws IOException {
        for (Map.Entry<String, ClassBytes> type : classes.entrySet()) {
            archive.putNextEntry(new ZipEntry(type.getKey() + ".class"));
            archive.write(type.getValue().bytes());
        }
    }

    private static void writeModule(ModuleReference module, ZipOutputStream archive) throws IOException {
        try (ModuleReader reader = module.open()) {
            for (String name : reader.list().toList()) {
                archive.putNextEntry(new ZipEntry(name));
                try (InputStream content = reader.open(name).orElseThrow()) {
                    content.transferTo(archive);
                }
            }
        }
    }
}
