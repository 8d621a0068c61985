package twinvm.workbench.program;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.files.FilePaths;

/**
 * Compiles source files and the sources that they depend on, in memory, with the host's javac.
 *
 * <p>The first attempt locates classes by file name. If a name is unresolved, a second attempt parses the nearby files
 * and indexes their declarations: coursework often has file and directory names that differ from its classes and
 * packages.
 */
final class SourceCompiler {
    private static final int MAX_LISTED_ERRORS = 10;
    private static final int MAX_SEARCH_DEPTH = 6;
    private static final int MAX_INDEXED_FILES = 2000;
    private static final String MODULE_INFO_FILE = "module-info.java";

    private final Program.Opener options;
    private final LauncherOptions launcherOptions;
    private final List<File> classPath;

    /**
     * The output of javac.
     *
     * @param classes by internal name; the origin of each is its source file
     */
    record Output(Map<String, ClassBytes> classes, SourcePath.ByFileName sourcePath) {}

    SourceCompiler(Program.Opener options, LauncherOptions launcherOptions, List<File> classPath) {
        this.launcherOptions = launcherOptions;
        this.options = options;
        this.classPath = classPath;
    }

    Output compile(List<Path> files) {
        List<SourceFile> sources = new ArrayList<>();
        for (Path file : files) {
            sources.add(new SourceFile(file, options.encoding()));
        }
        // The cache does not track the contents of a module path.
        UserCache userCache =
                launcherOptions.has(LauncherOption.MODULE_PATH) ? UserCache.DISABLED : UserCache.getDefault();
        CompilationCache cache = new CompilationCache(userCache, sources, getCompilerOptions(), classPath);
        Output cached = cache.find(packageName -> createSourcePath(sources, packageName));
        return cached == null || isModular(cached.sourcePath()) ? runJavac(sources, cache) : cached;
    }

    private SourcePath.ByFileName createSourcePath(List<SourceFile> sources, String packageName) {
        return new SourcePath.ByFileName(
                FilePaths.getParent(sources.getFirst().getPath()), packageName, options.encoding());
    }

    private Output runJavac(List<SourceFile> sources, CompilationCache cache) {
        Path first = sources.getFirst().getPath();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager standard = javac.getStandardFileManager(null, null, null)) {
            standard.setLocation(StandardLocation.CLASS_PATH, classPath);
            return compile(javac, standard, sources, cache);
        } catch (IOException e) {
            throw new InputException(first, e);
        } catch (RuntimeException e) {
            // javac wraps the exceptions of its file objects, and its own StackOverflowError.
            if (e.getCause() instanceof InputException unreadable) {
                throw unreadable;
            }
            if (e.getCause() instanceof StackOverflowError) {
                throw new InputException(first + " is nested too deeply for javac");
            }
            throw e;
        }
    }

    private Output compile(
            JavaCompiler javac, StandardJavaFileManager standard, List<SourceFile> sources, CompilationCache cache)
            throws IOException {
        Attempt attempt = new Attempt(javac, standard, sources);
        List<CompilationUnitTree> units = attempt.parse();
        if (units.isEmpty()) {
            throw newCompileException(sources.getFirst().getPath(), attempt.getErrors());
        }
        SourcePath.ByFileName byName = createSourcePath(sources, SourcePath.getPackageName(units.getFirst()));
        boolean isCacheable = true;
        if (isModular(byName)) {
            isCacheable = false;
            sources.add(new SourceFile(byName.getRoot().resolve(MODULE_INFO_FILE), options.encoding()));
            attempt = new Attempt(javac, standard, sources);
            attempt.parse();
        }
        attempt.generate(cache.recordRequests(byName));
        if (attempt.hasUnresolvedName()) {
            isCacheable = false;
            attempt = new Attempt(javac, standard, sources);
            attempt.generate(indexDeclarations(byName.getRoot(), javac, standard));
        }
        List<Diagnostic<? extends JavaFileObject>> errors = attempt.getErrors();
        if (!errors.isEmpty()) {
            throw newCompileException(sources.getFirst().getPath(), errors);
        }
        if (isCacheable) {
            cache.store(byName.directoryPackage(), attempt.files.getClasses());
        }
        return new Output(attempt.files.getClasses(), byName);
    }

    /**
     * An IDE often leaves a module declaration beside code that cannot be in a named module: code in the unnamed package
     * or outside a package tree, or code whose libraries are all on the class path.
     */
    private boolean isModular(SourcePath.ByFileName sourcePath) {
        return !sourcePath.directoryPackage().isEmpty()
                && sourcePath.findRoot() != null
                && (classPath.isEmpty() || launcherOptions.has(LauncherOption.MODULE_PATH))
                && Files.isRegularFile(sourcePath.getRoot().resolve(MODULE_INFO_FILE));
    }

    /** javac's options, with the launcher options that affect compilation. */
    private List<String> getCompilerOptions() {
        String debug = options.localNames() ? "-g" : "-g:source,lines";
        List<String> flags = new ArrayList<>(List.of(debug, "-proc:none", "-nowarn", "-Xlint:none"));
        String hostRelease = Integer.toString(Runtime.version().feature());
        String release = Objects.requireNonNullElse(launcherOptions.getLastValue(LauncherOption.SOURCE), hostRelease);
        if (!release.equals(hostRelease)) {
            flags.addAll(List.of("--release", release));
        } else if (launcherOptions.has(LauncherOption.ENABLE_PREVIEW)) {
            // Unlike --release, this can be combined with --add-exports for the JDK's modules.
            flags.addAll(List.of("--source", release));
        }
        for (LauncherOptions.Setting setting : launcherOptions.settings()) {
            String name = setting.option().getLongName();
            switch (setting.option()) {
                case MODULE_PATH, LIMIT_MODULES, ADD_EXPORTS, ADD_READS -> flags.addAll(List.of(name, setting.value()));
                case ENABLE_PREVIEW -> flags.add(name);
                default -> {}
            }
        }
        List<String> addedModules = launcherOptions.getModuleNames(LauncherOption.ADD_MODULES).stream()
                .filter(name -> !name.equals("ALL-DEFAULT"))
                .toList();
        if (!addedModules.isEmpty()) {
            flags.addAll(List.of("--add-modules", String.join(",", addedModules)));
        }
        return flags;
    }

    private SourcePath indexDeclarations(Path directory, JavaCompiler javac, StandardJavaFileManager standard)
            throws IOException {
        List<SourceFile> readable = new ArrayList<>();
        for (Path file : listNearestSources(directory)) {
            try {
                SourceFile source = new SourceFile(file, options.encoding());
                source.getCharContent(false);
                readable.add(source);
            } catch (InputException e) {
                // An unreadable file nearby is unlikely to belong to this program.
            }
        }
        var declared = new SourcePath.ByDeclaration();
        List<CompilationUnitTree> units =
                readable.isEmpty() ? List.of() : new Attempt(javac, standard, readable).parse();
        for (int i = 0; i < units.size(); i++) {
            declared.add(units.get(i), readable.get(i));
        }
        return declared;
    }

    /**
     * The sources under {@code directory}, shallowest first. The search is bounded, since this may be a home directory.
     */
    private static List<Path> listNearestSources(Path directory) {
        List<Path> nearest = FilePaths.listFiles(directory, ".java", 1);
        try {
            List<Path> all = FilePaths.listFiles(directory, ".java", MAX_SEARCH_DEPTH);
            nearest = all.size() <= MAX_INDEXED_FILES ? all : nearest;
        } catch (InputException e) {
            // The tree has too many files: search only the directory itself.
        }
        return nearest.stream()
                .sorted((a, b) -> a.getNameCount() - b.getNameCount())
                .toList();
    }

    private static InputException newCompileException(Path file, List<Diagnostic<? extends JavaFileObject>> errors) {
        String listedErrors =
                errors.stream().limit(MAX_LISTED_ERRORS).map(Object::toString).collect(Collectors.joining("\n"));
        String rest =
                errors.size() > MAX_LISTED_ERRORS ? "\n... and " + (errors.size() - MAX_LISTED_ERRORS) + " more" : "";
        boolean missesPackage =
                errors.stream().anyMatch(error -> error.getCode().contains("doesnt.exist"));
        return new InputException(file + " does not compile:\n" + listedErrors + rest
                + (missesPackage ? "\nIf the package is in a library, name its jar with -cp." : ""));
    }

    /** One run of javac. */
    private final class Attempt {
        private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        private final MemoryFileManager files;
        private final JavacTask task;

        Attempt(JavaCompiler javac, StandardJavaFileManager standard, List<SourceFile> sources) {
            files = new MemoryFileManager(standard);
            try {
                task = (JavacTask)
                        javac.getTask(Writer.nullWriter(), files, diagnostics, getCompilerOptions(), null, sources);
            } catch (IllegalArgumentException rejectedOption) {
                throw new InputException(sources.getFirst().getPath() + " cannot be compiled with these options: "
                        + String.valueOf(rejectedOption.getMessage()).replace("error: ", ""));
            }
        }

        List<CompilationUnitTree> parse() throws IOException {
            List<CompilationUnitTree> units = new ArrayList<>();
            for (CompilationUnitTree unit : task.parse()) {
                units.add(unit);
            }
            return units;
        }

        void generate(SourcePath path) throws IOException {
            if (getErrors().isEmpty()) {
                files.setSourcePath(path);
                task.generate();
            }
        }

        List<Diagnostic<? extends JavaFileObject>> getErrors() {
            List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
            for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    errors.add(diagnostic);
                }
            }
            return errors;
        }

        boolean hasUnresolvedName() {
            for (Diagnostic<? extends JavaFileObject> error : getErrors()) {
                String code = error.getCode();
                if (code.contains("cant.resolve") || code.contains("cant.access") || code.contains("doesnt.exist")) {
                    return true;
                }
            }
            return false;
        }
    }
}
