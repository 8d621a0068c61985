package twinvm.runtime.logging;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A log file that rotates as HotSpot's do: when it exists at start-up or reaches its size, it is renamed to
 * {@code NAME.0}, {@code NAME.1} and so on, and the oldest of those is replaced once all exist.
 *
 * <p>Lines are buffered until {@link #open}, because the VM boots before its input files are known.
 */
public final class LogFile {
    public static final int DEFAULT_FILE_COUNT = 5;
    public static final int MAX_FILE_COUNT = 1000;
    public static final long DEFAULT_FILE_SIZE = 20 << 20;

    /**
     * @param fileCount the number of archives; 0 turns rotation off, so that an existing file is truncated
     * @param fileSize the size in bytes at which to rotate; 0 for no limit
     */
    record Options(Path path, int fileCount, long fileSize) {}

    private final Options options;
    private final Path path;
    private final List<String> bufferedLines = new ArrayList<>();
    private @Nullable OutputStream stream;
    private boolean rotates;
    private int archiveIndex;
    private long writtenBytes;

    LogFile(Options options) {
        this.options = options;
        path = options.path();
    }

    /** The file and its archives: all that this log may write or replace. */
    List<Path> getPaths() {
        List<Path> paths = new ArrayList<>(List.of(path));
        for (int index = 0; index < options.fileCount(); index++) {
            paths.add(getArchivePath(index));
        }
        return paths;
    }

    private Path getArchivePath(int index) {
        int digitCount = Integer.toString(options.fileCount() - 1).length();
        return Path.of(path + String.format(Locale.ROOT, ".%0" + digitCount + "d", index));
    }

    void open() throws IOException {
        boolean exists = Files.exists(path);
        // A device or a pipe is only written to, and so is /dev/stdout when it leads to a regular file.
        boolean isSpecial = exists && (!Files.isRegularFile(path) || path.startsWith("/dev"));
        rotates = options.fileCount() > 0 && !isSpecial;
        if (rotates && exists) {
            archiveIndex = findReplaceableArchive();
            archive();
        }
        stream = isSpecial ? Files.newOutputStream(path, StandardOpenOption.APPEND) : Files.newOutputStream(path);
        for (String line : bufferedLines) {
            writeLine(line);
        }
        bufferedLines.clear();
    }

    /** The index of the first archive that does not exist, or else of the oldest. */
    private int findReplaceableArchive() throws IOException {
        int oldest = 0;
        for (int index = 0; index < options.fileCount(); index++) {
            Path archive = getArchivePath(index);
            if (!Files.exists(archive)) {
                return index;
            }
            if (Files.getLastModifiedTime(archive).compareTo(Files.getLastModifiedTime(getArchivePath(oldest))) < 0) {
                oldest = index;
            }
        }
        return oldest;
    }

    private void archive() throws IOException {
        Files.move(path, getArchivePath(archiveIndex), StandardCopyOption.REPLACE_EXISTING);
        archiveIndex = (archiveIndex + 1) % options.fileCount();
    }

    void writeLine(String line) throws IOException {
        if (stream == null) {
            bufferedLines.add(line);
            return;
        }
        byte[] bytes = (line + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);
        stream.write(bytes);
        writtenBytes += bytes.length;
        if (rotates && options.fileSize() > 0 && writtenBytes >= options.fileSize()) {
            stream.close();
            archive();
            stream = Files.newOutputStream(path);
            writtenBytes = 0;
        }
    }

    void close() throws IOException {
        if (stream != null) {
            stream.close();
        }
    }
}
