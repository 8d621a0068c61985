package twinvm.workbench.program;

import java.io.File;
import java.lang.module.ResolvedModule;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.InputLimits;

/** Opens each kind of PROGRAM. An opener is used once. */
public final class ProgramOpener {
    private final Program.Opener options;
    private final ClassPath classPath;
    private final Map<String, File> sourceFiles = new LinkedHashMap<>();
    private LauncherOptions launcherOptions;
    private @Nullable SourceModule sourceModule;
    private @Nullable String declaredMain;
    private @Nullable String preferredMain;

    public ProgramOpener(Program.Opener options) {
        this.options = options;
        this.classPath = new ClassPath(options.encoding().name());
        this.declaredMain = options.mainClass();
        this.launcherOptions = parseLauncherOptions(options.launcherOptions());
    }

    /** Throws an {@link InputException} that names the first option that is unknown or malformed. */
    private static LauncherOptions parseLauncherOptions(List<String> arguments) {
        try {
            return LauncherOptions.parse(arguments);
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    /** Opens {@code file}, followed by the class path; or the class path alone if {@code file} is null. */
    public ProgramCode open(@Nullable Path file) {
        String mainModule = launcherOptions.getMainModule();
        if (mainModule != null) {
            if (file != null) {
                throw new InputException("--module " + mainModule + " and " + file + " both name a program");
            }
            return open("module " + mainModule, () -> openModule(mainModule));
        }
        return file == null
                ? open(
                        options.classPath().isEmpty() ? "the JDK" : "the class path " + options.classPath(),
                        this::openClassPath)
                : open(file.toString(), () -> openFile(file));
    }

    /** Compiles several source files together, against the class path. */
    public ProgramCode openSources(List<Path> sources) {
        sources.forEach(ProgramOpener::requireExists);
        return open(sources.getFirst().toString(), () -> compileSources(sources));
    }

    /** Whether a file is Java source, by its name. */
    public static boolean isSource(Path file) {
        return FilePaths.getExtension(file).equals(".java");
    }

    private static void requireExists(Path file) {
        if (!Files.exists(file)) {
            throw new InputException(file + ": no such file"
                    + (Files.exists(Path.of(file + ".java")) ? ". Did you mean " + file + ".java?" : ""));
        }
    }

    private ProgramCode open(String name, Supplier<ClassPathEntry> opener) {
        try {
            ClassPathEntry inputClasses = opener.get();
            if (launcherOptions.getMainModule() == null) {
                resolveModules();
            }
            return new ProgramCode(
                    name,
                    classPath,
                    inputClasses,
                    sourceFiles,
                    options.encoding().name(),
                    declaredMain,
                    preferredMain);
        } catch (RuntimeException e) {
            classPath.close();
            throw e instanceof InvalidPathException ? new InputException("Not a file name: " + e.getMessage()) : e;
        }
    }

    private ModulePath resolveModules() {
        ModulePath modulePath = new ModulePath(launcherOptions, sourceModule);
        classPath.setModulePath(modulePath);
        return modulePath;
    }

    private ClassPathEntry openModule(String name) {
        addLibraries();
        ModulePath modulePath = resolveModules();
        ClassPathEntry inputClasses = modulePath.findModule(name);
        if (inputClasses == null) {
            throw new InputException("Module " + name + " is part of the JDK; --module expects one on the module path");
        }
        if (declaredMain == null) {
            declaredMain = launcherOptions.getMainClass();
        }
        if (declaredMain == null) {
            ResolvedModule module =
                    Objects.requireNonNull(modulePath.getGraph().getModules().get(name));
            declaredMain = module.reference().descriptor().mainClass().orElse(null);
        }
        if (declaredMain != null && modulePath.findModuleOfClass(declaredMain.replace('.', '/')) != inputClasses) {
            throw new InputException("There is no class " + declaredMain + " in module " + name + ".");
        }
        return inputClasses;
    }

    private ClassPathEntry openFile(Path file) {
        requireExists(file);
        if (Files.isDirectory(file)) {
            return openDirectory(file);
        }
        if (launcherOptions.has(LauncherOption.SOURCE)) {
            return compileSources(List.of(file));
        }
        return switch (FilePaths.getExtension(file)) {
            case ".java" -> compileSources(List.of(file));
            case ".class" -> openClassFile(file);
            case ".jar", ".zip", ".apk" -> openJar(file);
            default -> openDalvik(file);
        };
    }

    private ClassPathEntry openClassPath() {
        addLibraries();
        return classPath;
    }

    private void addLibraries() {
        for (Path path : ClassPath.expandWildcards(options.classPath())) {
            classPath.add(path);
        }
    }

    private ClassPathEntry openDirectory(Path directory) {
        DirectoryEntry classes = new DirectoryEntry(directory.toFile(), "");
        if (!classes.listClassNames().isEmpty()) {
            classPath.add(directory);
            addLibraries();
            return classes;
        }
        List<Path> sources = FilePaths.listFiles(directory, ".java", Integer.MAX_VALUE).stream()
                .filter(file -> !FilePaths.getFileName(file).equals("module-info.java"))
                .toList();
        if (!sources.isEmpty()) {
            return compileSources(sources);
        }
        List<Path> smali = FilePaths.listFiles(directory, ".smali", Integer.MAX_VALUE);
        if (smali.isEmpty()) {
            throw new InputException(directory + " contains no class files, Java sources or smali files");
        }
        DalvikEntry inputClasses = classPath.addDalvik(directory, DalvikFiles.assemble(smali, options.encoding()));
        addLibraries();
        return inputClasses;
    }

    private ClassPathEntry compileSources(List<Path> sources) {
        Path first = sources.getFirst();
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw new InputException(first + " needs compiling, but the Java at " + System.getProperty("java.home")
                    + " has no compiler.\nSet JAVA_HOME to a full JDK, or give twinvm a class file or a jar.");
        }
        addLibraries();
        SourceCompiler.Output output =
                new SourceCompiler(options, launcherOptions, classPath.getFiles()).compile(sources);
        String fileClass = FilePaths.removeExtension(FilePaths.getFileName(first));
        Map<String, ClassBytes> classes = new LinkedHashMap<>(output.classes());
        Path root = output.sourcePath().getRoot();
        if (classes.remove(SourceModule.MODULE_INFO) != null) {
            sourceModule = SourceModule.of(FilePaths.asFile(root), output.classes());
        } else {
            classPath.addResources(root);
        }
        classes.forEach((name, type) -> {
            Path source = Path.of(type.origin());
            sourceFiles.put(name, source.toFile());
            if (sources.size() == 1 && source.equals(first) && ("/" + name).endsWith("/" + fileClass)) {
                preferredMain = name;
            }
        });
        MemoryEntry compiled = new MemoryEntry(classes);
        classPath.addFirst(compiled);
        return compiled;
    }

    /** Its dependencies are searched for in its package tree, or else in its directory. */
    private ClassPathEntry openClassFile(Path file) {
        ClassBytes classFile =
                new ClassBytes(file.toString(), InputLimits.readBytes(file, InputLimits.MAX_CLASS_BYTES));
        String name = classFile.parseClass().name;
        MemoryEntry inputClasses = new MemoryEntry(Map.of(name, classFile));
        classPath.add(inputClasses);
        String packagePath = name.substring(0, Math.max(0, name.lastIndexOf('/')));
        Path directory = FilePaths.getParent(file);
        Path root = FilePaths.findPackageRoot(directory, packagePath);
        if (root == null) {
            classPath.add(new DirectoryEntry(FilePaths.asFile(directory), packagePath + "/"));
        } else {
            classPath.add(root);
        }
        addLibraries();
        preferredMain = name;
        return inputClasses;
    }

    private ClassPathEntry openJar(Path file) {
        ArchiveEntry jar = classPath.addJar(file);
        addLibraries();
        if (declaredMain == null) {
            declaredMain = jar.getMainClass();
        }
        addManifestOptions(jar);
        if (!jar.containsDex()) {
            return jar;
        }
        preferredMain = findClassNamedAfter(file, classPath);
        return classPath;
    }

    /** As for {@code java -jar}, a module or package that does not exist is ignored without a warning. */
    private void addManifestOptions(ArchiveEntry jar) {
        addManifestGrants(jar.getManifestValues("Add-Exports"), LauncherOption.ADD_EXPORTS);
        addManifestGrants(jar.getManifestValues("Add-Opens"), LauncherOption.ADD_OPENS);
        if (jar.getManifestValues("Enable-Native-Access").contains(ModuleGraph.ALL_UNNAMED)) {
            launcherOptions = launcherOptions.with(LauncherOption.ENABLE_NATIVE_ACCESS, ModuleGraph.ALL_UNNAMED);
        }
    }

    private void addManifestGrants(List<String> packages, LauncherOption option) {
        if (packages.isEmpty()) {
            return;
        }
        ModulePath modulePath = new ModulePath(launcherOptions, null);
        modulePath.getEntries().forEach(ClassPathEntry::close);
        for (String moduleAndPackage : packages) {
            if (modulePath.getGraph().containsPackage(moduleAndPackage)) {
                launcherOptions = launcherOptions.with(option, moduleAndPackage + "=" + ModuleGraph.ALL_UNNAMED);
            }
        }
    }

    private ClassPathEntry openDalvik(Path file) {
        if (!ClassPath.isDalvikFile(file)) {
            throw new InputException(
                    file + " is not a kind of program that twinvm knows: .java, .class, .jar, .dex, .apk or .smali");
        }
        List<DexImage> images = DalvikFiles.readImages(file, options.encoding());
        DalvikEntry inputClasses = classPath.addDalvik(file, images);
        addLibraries();
        preferredMain = FilePaths.getExtension(file).equals(".smali")
                ? inputClasses.listClassNames().getFirst()
                : findClassNamedAfter(file, inputClasses);
        return inputClasses;
    }

    /** The class whose simple name is the stem of {@code file}, or null. */
    private static @Nullable String findClassNamedAfter(Path file, ClassPathEntry classes) {
        String stem = "/" + FilePaths.removeExtension(FilePaths.getFileName(file));
        return classes.listClassNames().stream()
                .filter(name -> ("/" + name).endsWith(stem))
                .findFirst()
                .orElse(null);
    }
}
