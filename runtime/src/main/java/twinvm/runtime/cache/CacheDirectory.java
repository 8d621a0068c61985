package twinvm.runtime.cache;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The directory of twinvm's caches: its location, its permissions and the limit on its size. The launchers apply the
 * same rules to find the AOT cache in it.
 */
public final class CacheDirectory {
    /** The environment variable that names the directory's parent, or is {@code off}. */
    public static final String LOCATION_VARIABLE = "TWINVM_CACHE_HOME";

    private static final long DEFAULT_MAX_BYTES = 512L << 20;

    /** File sizes are rounded up to a multiple of this, so that the limit also bounds the number of files. */
    private static final int BLOCK_BYTES = 64 << 10;

    /** Eviction lists the whole directory, so it runs once for each such fraction of the limit that is written. */
    private static final int EVICTION_INTERVAL_DIVISOR = 32;

    /** Grows by one byte for each block written since the last eviction. Appending needs no lock. */
    private static final String WRITE_COUNTER_FILE = "write-counter";

    /** The names of entries, complete or not. No other file is ever deleted. */
    private static final String ENTRY_NAME_GLOB = "*.{entry,entry.*,aot,aot.*}";

    private final Path path;
    private final long maxBlockCount;

    CacheDirectory(Path path, long maxBytes) {
        this.path = path;
        maxBlockCount = maxBytes / BLOCK_BYTES;
    }

    /** The user's directory, created if it is missing. Null if caching is off or the directory is unusable. */
    public static @Nullable CacheDirectory open() {
        try {
            Path path = findPath(System.getenv(), System.getProperty("os.name"));
            return path == null ? null : open(path);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Entries hold code, so a directory that another user can access is unusable. */
    public static @Nullable CacheDirectory open(Path path) {
        try {
            if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(path);
            } else if (!createPrivateDirectory(path)) {
                return null;
            }
            return new CacheDirectory(path, DEFAULT_MAX_BYTES);
        } catch (IOException e) {
            return null;
        }
    }

    /** Whether {@code path} is now a directory that only this user can access. */
    private static boolean createPrivateDirectory(Path path) throws IOException {
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(ownerOnly));
        }
        PosixFileAttributes attributes = Files.readAttributes(path, PosixFileAttributes.class);
        // Only root can access such a directory without owning it.
        return ownerOnly.containsAll(attributes.permissions())
                && (!"root".equals(System.getProperty("user.name"))
                        || attributes.owner().getName().equals("root"));
    }

    static @Nullable Path findPath(Map<String, String> environment, String osName) {
        String parent = environment.getOrDefault(LOCATION_VARIABLE, "");
        if (!parent.isEmpty()) {
            return parent.equals("off") ? null : Path.of(parent, "twinvm").toAbsolutePath();
        }
        boolean isWindows = osName.startsWith("Windows");
        Path path = Path.of(environment.getOrDefault(isWindows ? "LOCALAPPDATA" : "XDG_CACHE_HOME", ""));
        if (!path.isAbsolute() && !isWindows) {
            Path home = Path.of(environment.getOrDefault("HOME", ""));
            path = home.resolve(osName.startsWith("Mac") ? "Library/Caches" : ".cache");
        }
        return path.isAbsolute() ? path.resolve("twinvm") : null;
    }

    public Path getPath() {
        return path;
    }

    /** Makes {@code file} the last to be evicted. Many file systems do not update access times themselves. */
    public static void recordUse(Path file) {
        try {
            Files.getFileAttributeView(file, BasicFileAttributeView.class)
                    .setTimes(null, FileTime.fromMillis(System.currentTimeMillis()), null);
        } catch (IOException e) {
            // Nothing is evicted from a read-only directory.
        }
    }

    /** Moves {@code entry} here from another cache directory, unless this one has an entry of that name. */
    public void adoptEntry(Path entry) {
        try {
            recordWrite(Files.size(entry));
            Files.move(entry, path.resolve(entry.getFileName()));
        } catch (IOException e) {
            // An entry only saves time.
        }
    }

    /** Accounts for a new file of {@code byteCount} bytes, and evicts the least recently used files when that is due. */
    public void recordWrite(long byteCount) throws IOException {
        Path counter = path.resolve(WRITE_COUNTER_FILE);
        Files.write(counter, new byte[toBlockCount(byteCount)], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        long interval = maxBlockCount / EVICTION_INTERVAL_DIVISOR;
        if (Files.size(counter) >= interval) {
            Files.deleteIfExists(counter);
            evictDownTo(maxBlockCount - interval);
        }
    }

    private void evictDownTo(long blockLimit) throws IOException {
        record Candidate(Path file, FileTime lastUseTime, long size) {}
        List<Candidate> candidates = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path, ENTRY_NAME_GLOB)) {
            for (Path file : files) {
                try {
                    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                    candidates.add(new Candidate(file, attributes.lastAccessTime(), attributes.size()));
                } catch (NoSuchFileException e) {
                    // Another process has renamed or evicted it.
                }
            }
        }
        candidates.sort(Comparator.comparing(Candidate::lastUseTime).reversed());
        long blockCount = 0;
        for (Candidate candidate : candidates) {
            blockCount += toBlockCount(candidate.size());
            if (blockCount > blockLimit) {
                // Windows does not delete a file that is in use.
                boolean _ = candidate.file().toFile().delete();
            }
        }
    }

    private static int toBlockCount(long byteCount) {
        return (int) Math.max(1, Math.ceilDiv(byteCount, BLOCK_BYTES));
    }
}
