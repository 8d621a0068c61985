package twinvm.workbench.program;

import java.io.File;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.workbench.InputException;
import twinvm.workbench.files.FilePaths;

/** A program's class path entries, in search order. It is read-only once the program is open. */
public final class ClassPath implements ClassPathEntry, Serializable {
    private static final long serialVersionUID = 1;
    private static final Set<String> DALVIK_EXTENSIONS = Set.of(".dex", ".smali");

    private final ArrayList<ClassPathEntry> entries = new ArrayList<>();
    private final ArrayList<File> files = new ArrayList<>();
    private final ArrayList<File> dalvikFiles = new ArrayList<>();
    private final ArrayList<String> missingElements = new ArrayList<>();
    private final HashSet<File> visitedFiles = new HashSet<>();

    private ModulePath modulePath = new ModulePath(LauncherOptions.NONE, null);

    /** Whether {@link #entries} holds the code of the modules too, which then belong to another class path. */
    private boolean replacesModules;

    /** A name, because {@code Charset} is not serializable. */
    private final String smaliEncoding;

    ClassPath(String smaliEncoding) {
        this.smaliEncoding = smaliEncoding;
    }

    /** The files that a {@code -cp} argument names, with {@code dir/*} expanded to the jars in {@code dir}. */
    public static List<Path> expandWildcards(String classPath) {
        List<Path> paths = new ArrayList<>();
        if (classPath.isEmpty()) {
            return paths;
        }
        for (String element : classPath.split(File.pathSeparator, -1)) {
            if (element.equals("*") || element.endsWith("/*") || element.endsWith(File.separator + "*")) {
                paths.addAll(FilePaths.listFiles(Path.of(element.substring(0, element.length() - 1)), ".jar", 1));
            } else {
                paths.add(Path.of(element.isEmpty() ? "." : element));
            }
        }
        return paths;
    }

    /** Whether a file is dex or smali, by its name. */
    public static boolean isDalvikFile(Path file) {
        return DALVIK_EXTENSIONS.contains(FilePaths.getExtension(file));
    }

    static boolean isClassFileName(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("module-info.class");
    }

    /** Appends a directory, jar or Dalvik file. As for {@code java}, a missing path is not itself an error. */
    void add(Path path) {
        if (!visitedFiles.add(path.toAbsolutePath().normalize().toFile())) {
            return;
        }
        if (Files.isDirectory(path)) {
            File directory = FilePaths.asFile(path);
            files.add(directory);
            entries.add(new DirectoryEntry(directory, ""));
            entries.add(new SmaliTreeEntry(directory, smaliEncoding));
        } else if (!Files.exists(path)) {
            missingElements.add(path.toString());
        } else if (!Files.isRegularFile(path)) {
            throw new InputException(path + " is neither a file nor a directory");
        } else if (isDalvikFile(path)) {
            addDalvik(path, DalvikFiles.readImages(path, Charset.forName(smaliEncoding)));
        } else {
            addJar(path);
        }
    }

    /** Appends the Dalvik code that a file or directory holds. */
    DalvikEntry addDalvik(Path path, List<DexImage> images) {
        DalvikEntry entry = new DalvikEntry(images);
        dalvikFiles.add(path.toFile());
        entries.add(entry);
        return entry;
    }

    /** A class path with other code for the same classes, and the same resources. */
    ClassPath withCode(DalvikEntry code) {
        ClassPath replaced = new ClassPath(smaliEncoding);
        replaced.entries.add(code);
        replaced.files.addAll(files);
        replaced.modulePath = modulePath;
        replaced.replacesModules = true;
        return replaced;
    }

    /** Whether any of its classes is Dalvik code. */
    public boolean hasDalvikCode() {
        for (ClassPathEntry entry : entries) {
            if (entry instanceof DalvikEntry || (entry instanceof SmaliTreeEntry tree && tree.isInUse())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String describeMissing(String name) {
        boolean framework = name.startsWith("android/") || name.startsWith("dalvik/");
        return framework && hasDalvikCode()
                ? name + " (the Android framework is unavailable in twinvm, which has the Java library only)"
                : name;
    }

    /** Appends a jar and what its manifest's {@code Class-Path} names. */
    ArchiveEntry addJar(Path path) {
        visitedFiles.add(path.toAbsolutePath().normalize().toFile());
        ArchiveEntry jar = new ArchiveEntry(path);
        files.add(path.toFile());
        entries.add(jar);
        if (jar.containsDex() || FilePaths.getExtension(path).equals(".apk")) {
            addDalvik(path, DalvikFiles.readArchive(path));
        }
        for (Path dependency : jar.getManifestClassPath()) {
            add(dependency);
        }
        return jar;
    }

    void add(ClassPathEntry entry) {
        entries.add(entry);
    }

    /** Adds a source directory for its resources only: any class files in it may be stale. */
    void addResources(Path directory) {
        files.add(FilePaths.asFile(directory));
    }

    void addFirst(ClassPathEntry entry) {
        entries.add(0, entry);
    }

    void setModulePath(ModulePath resolved) {
        modulePath = resolved;
    }

    @Override
    public ModuleGraph getModuleGraph() {
        return modulePath.getGraph();
    }

    /** The jars and directories of the modules that were resolved from the module path. */
    List<File> getModuleFiles() {
        return modulePath.getFiles();
    }

    /** A class in a module's package comes from that module alone. */
    private List<ClassPathEntry> getEntriesFor(String name) {
        ClassPathEntry module = replacesModules ? null : modulePath.findModuleOfClass(name);
        return module == null ? entries : List.of(module);
    }

    private List<ClassPathEntry> getAllEntries() {
        List<ClassPathEntry> all = new ArrayList<>(replacesModules ? List.of() : modulePath.getEntries());
        all.addAll(entries);
        return all;
    }

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        for (ClassPathEntry entry : getEntriesFor(name)) {
            ClassBytes found = entry.readClassBytes(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    @Override
    public @Nullable ClassDefinition findClass(String name) {
        for (ClassPathEntry entry : getEntriesFor(name)) {
            ClassDefinition found = entry.findClass(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /**
     * The origin of {@code definition}, which {@link #findClass} returned for {@code name}. Null for Dalvik code and for a
     * class that was compiled in memory, to which {@code java} applies neither sealing nor signatures.
     */
    public @Nullable ClassOrigin findOrigin(String name, ClassDefinition definition) {
        if (!(definition instanceof ClassFile)) {
            return null;
        }
        for (ClassPathEntry entry : getEntriesFor(name)) {
            if (entry instanceof MemoryEntry memory && memory.classes().containsKey(name)) {
                return null;
            }
            if (entry instanceof ArchiveEntry jar && jar.isLocationOf(name, definition.getLocation())) {
                return jar.getOrigin(name);
            }
        }
        return ClassOrigin.UNRESTRICTED;
    }

    @Override
    public List<String> listClassNames() {
        Set<String> names = new LinkedHashSet<>();
        for (ClassPathEntry entry : getAllEntries()) {
            names.addAll(entry.listClassNames());
        }
        return List.copyOf(names);
    }

    /** The classes that are in none of {@link #files}, such as those that twinvm compiled. */
    public Map<String, ClassBytes> getClassesInMemory() {
        Map<String, ClassBytes> classes = new HashMap<>();
        for (ClassPathEntry entry : entries) {
            if (entry instanceof MemoryEntry memory) {
                classes.putAll(memory.classes());
            }
        }
        return classes;
    }

    /** The guest's {@code java.class.path}. */
    public String getSearchPath() {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (File file : files) {
            path.add(file.getPath());
        }
        return path.toString();
    }

    /** The directories and jars. */
    public List<File> getFiles() {
        return List.copyOf(files);
    }

    /** The dex, apk and smali files. */
    public List<File> getDalvikFiles() {
        return List.copyOf(dalvikFiles);
    }

    /** The class path elements that do not exist. */
    List<String> getMissingElements() {
        return List.copyOf(missingElements);
    }

    @Override
    public void close() {
        for (ClassPathEntry entry : getAllEntries()) {
            entry.close();
        }
    }
}
