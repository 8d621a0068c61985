package twinvm.workbench.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.InputException;

/**
 * A file that is written atomically, and never replaces an input. Create it before the work that produces its content.
 */
public final class OutputFile {
    /** An existing file with such an extension is a program, named because the option's value was omitted. */
    private static final Set<String> CODE_EXTENSIONS = Set.of(".java", ".class", ".jar");

    /** These name an open descriptor, whose file others write too, as in {@code --stats /dev/stdout > out}. */
    private static final List<String> DESCRIPTOR_PATHS = List.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc");

    private final Path path;

    /** Writes a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Checks immediately that {@code path} is writable and not in {@code inputs}, so that a long run cannot fail at its
     * end.
     */
    public OutputFile(Path path, Collection<Path> inputs) {
        this.path = path;
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a directory; name a file to write");
        }
        if (!Files.isDirectory(path.toAbsolutePath().resolveSibling(""))) {
            throw new InputException(path + " cannot be written: its directory does not exist");
        }
        if (Files.exists(path) && (isInputFile(inputs) || CODE_EXTENSIONS.contains(FilePaths.getExtension(path)))) {
            throw new InputException(path + " is an input, and twinvm never writes over one");
        }
        if (!Files.isWritable(Files.exists(path) ? path : path.toAbsolutePath().resolveSibling(""))) {
            throw new InputException(path + " cannot be written: permission denied");
        }
    }

    /** The file of an optional output option: null if {@code path} is null. */
    public static @Nullable OutputFile ofNullable(@Nullable Path path, Collection<Path> inputs) {
        return path == null ? null : new OutputFile(path, inputs);
    }

    private boolean isInputFile(Collection<Path> inputs) {
        try {
            for (Path input : inputs) {
                if (Files.exists(input) && Files.isSameFile(path, input)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new InputException(path, e);
        }
    }

    /** Writes text as UTF-8. */
    public void write(String text) {
        write(out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Writes a temporary file in the same directory, then renames it to the target. */
    public void write(Content content) {
        try {
            if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
                replaceAtomically(path, content);
            } else if (Files.isRegularFile(path) && DESCRIPTOR_PATHS.stream().noneMatch(path::startsWith)) {
                replaceAtomically(path.toRealPath(), content);
            } else {
                // A pipe, a device or a dangling link must be written through and not replaced.
                writeTo(path, content, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new InputException(path, e);
        }
    }

    private static void replaceAtomically(Path target, Content content) throws IOException {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path temporaryFile = target.resolveSibling(".twinvm-" + unique + ".tmp");
        try {
            if (Files.exists(target)) {
                // The replacement has the old file's mode and owner before it has any content of its own.
                Files.copy(target, temporaryFile, StandardCopyOption.COPY_ATTRIBUTES);
            }
            writeTo(temporaryFile, content, StandardOpenOption.TRUNCATE_EXISTING);
            Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporaryFile);
        }
    }

    private static void writeTo(Path file, Content content, StandardOpenOption mode) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE, mode))) {
            content.writeTo(out);
        }
    }
}
