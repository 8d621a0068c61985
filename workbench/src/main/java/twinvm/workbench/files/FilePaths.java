package twinvm.workbench.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.InputException;

/** File names, directory listings, and the mapping from packages to directories. */
public final class FilePaths {
    private FilePaths() {}

    /**
     * The files with {@code extension} in any case, or all if it is null; sorted. Skips hidden and unreadable files.
     */
    public static List<Path> listFiles(Path baseDirectory, @Nullable String extension, int maxDepth) {
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(
                    baseDirectory, Set.of(FileVisitOption.FOLLOW_LINKS), maxDepth, new SimpleFileVisitor<>() {
                        private int seen;

                        @Override
                        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                            return directory.equals(baseDirectory) || !isHidden(directory)
                                    ? FileVisitResult.CONTINUE
                                    : FileVisitResult.SKIP_SUBTREE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (++seen > InputLimits.MAX_FILE_COUNT) {
                                throw InputLimits.newFileCountException(baseDirectory);
                            }
                            if (attributes.isRegularFile()
                                    && (extension == null || getExtension(file).equals(extension))
                                    && !isHidden(file)) {
                                files.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw new InputException(baseDirectory, e);
        }
        Collections.sort(files);
        return files;
    }

    private static boolean isHidden(Path file) {
        return getFileName(file).startsWith(".");
    }

    /** The last part of a path. */
    public static String getFileName(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** The extension with its dot, in lower case; empty if there is none. */
    public static String getExtension(Path file) {
        String name = getFileName(file);
        return name.substring(removeExtension(name).length()).toLowerCase(Locale.ROOT);
    }

    public static String removeExtension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** The directory of {@code file}, relative if {@code file} is. */
    public static Path getParent(Path file) {
        Path parent = file.getParent();
        return parent == null ? Path.of("") : parent;
    }

    /** An empty {@code Path} is the working directory, but an empty parent {@code File} is the root. */
    public static File asFile(Path baseDirectory) {
        return baseDirectory.toString().isEmpty() ? new File(".") : baseDirectory.toFile();
    }

    /** The root of the package tree in which {@code baseDirectory} is {@code packagePath}; null if the names differ. */
    public static @Nullable Path findPackageRoot(Path baseDirectory, String packagePath) {
        if (packagePath.isEmpty()) {
            return baseDirectory;
        }
        String[] parts = packagePath.split("/");
        Path absolute = baseDirectory.toAbsolutePath().normalize();
        Path root = baseDirectory;
        for (int i = parts.length - 1; i >= 0; i--) {
            if (!getFileName(absolute).equals(parts[i])) {
                return null;
            }
            absolute = getParent(absolute);
            root = root.resolve("..");
        }
        return root.normalize();
    }
}
