package twinvm.workbench.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.files.FilePaths;

/** Where javac looks for the classes that a source file needs. */
interface SourcePath {

    /** The sources of a package such as {@code com.example}, by the simple name of the class that each provides. */
    Map<String, SourceFile> listSources(String packageName);

    /** The package that a parsed file declares. */
    static String getPackageName(CompilationUnitTree unit) {
        return unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    }

    /** Locates classes by file and directory name, as javac does, and so reads no unused file. */
    record ByFileName(Path directory, String directoryPackage, Charset encoding) implements SourcePath {

        /** The root of the package tree, or null if the directory is not named after its package. */
        @Nullable
        Path findRoot() {
            return FilePaths.findPackageRoot(directory, directoryPackage.replace('.', '/'));
        }

        /** The root of the package tree, or the directory if it is in none. */
        Path getRoot() {
            return Objects.requireNonNullElse(findRoot(), directory);
        }

        @Override
        public Map<String, SourceFile> listSources(String packageName) {
            Map<String, SourceFile> sources = new LinkedHashMap<>();
            Path root = findRoot();
            Path packageDirectory = packageName.equals(directoryPackage)
                    ? directory
                    : root == null ? null : root.resolve(packageName.replace('.', '/'));
            for (Path file :
                    packageDirectory == null ? List.<Path>of() : FilePaths.listFiles(packageDirectory, ".java", 1)) {
                String name = FilePaths.removeExtension(FilePaths.getFileName(file));
                if (SourceVersion.isIdentifier(name)) {
                    sources.put(name, new SourceFile(file, encoding));
                }
            }
            return sources;
        }
    }

    /** Locates classes by their declarations, regardless of file and directory names. */
    final class ByDeclaration implements SourcePath {
        private final Map<String, Map<String, SourceFile>> packages = new HashMap<>();

        /**
         * Indexes the classes of {@code unit}. For duplicate classes, a file named after the class takes precedence.
         */
        void add(CompilationUnitTree unit, SourceFile file) {
            Map<String, SourceFile> classes =
                    packages.computeIfAbsent(getPackageName(unit), name -> new LinkedHashMap<>());
            for (Tree declaration : unit.getTypeDecls()) {
                if (declaration instanceof ClassTree type) {
                    String name = type.getSimpleName().toString();
                    if (!classes.containsKey(name)
                            || FilePaths.getFileName(file.getPath()).equals(name + ".java")) {
                        classes.put(name, file);
                    }
                }
            }
        }

        @Override
        public Map<String, SourceFile> listSources(String packageName) {
            return packages.getOrDefault(packageName, Map.of());
        }
    }
}
