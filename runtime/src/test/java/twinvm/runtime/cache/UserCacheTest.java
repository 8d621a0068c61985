package twinvm.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class UserCacheTest {
    private static final byte[] CONTENT = {1, 2, 3};
    private static final int MAX_BYTES = 4 << 20;

    @TempDir
    Path directory;

    @Test
    void entryIsFoundOnlyByItsKeyAndBuild() {
        openCache(1).write(new CacheKey("test").add("ab").add("c"), CONTENT);

        assertThat(openCache(1).read(new CacheKey("test").add("ab").add("c"))).isEqualTo(CONTENT);
        assertThat(openCache(1).read(new CacheKey("test").add("a").add("bc"))).isNull();
        assertThat(openCache(1).read(new CacheKey("other").add("ab").add("c"))).isNull();
        assertThat(openCache(2).read(new CacheKey("test").add("ab").add("c"))).isNull();
    }

    @Test
    void corruptOrTruncatedEntryIsAMiss() throws IOException {
        UserCache cache = openCache(1);
        cache.write(createKey(0), CONTENT);
        Path file = listEntries().getFirst();
        byte[] entry = Files.readAllBytes(file);

        for (int index = 0; index < entry.length; index++) {
            byte[] corrupt = entry.clone();
            corrupt[index] ^= 1;
            Files.write(file, corrupt);
            assertThat(cache.read(createKey(0))).isNull();
            Files.write(file, Arrays.copyOf(entry, index));
            assertThat(cache.read(createKey(0))).isNull();
        }
        cache.write(createKey(0), CONTENT);
        assertThat(cache.read(createKey(0))).isEqualTo(CONTENT);
    }

    @Test
    void concurrentWritersPublishWholeEntries() throws IOException {
        UserCache cache = openCache(1);

        IntStream.range(0, 100).parallel().forEach(writer -> {
            byte[] content = new byte[20_000];
            Arrays.fill(content, (byte) writer);
            cache.write(createKey(0), content);
            byte[] found = cache.read(createKey(0));
            assertThat(found).hasSameSizeAs(content).containsOnly(found[0]);
        });

        assertThat(listEntries()).hasSize(1);
    }

    @Test
    void leastRecentlyUsedFilesAreEvicted() throws IOException {
        UserCache cache = openCache(1);
        Path aotCache = Files.write(directory.resolve("old.aot"), new byte[MAX_BYTES / 2]);
        Path foreignFile = Files.write(directory.resolve("notes.txt"), CONTENT);
        cache.write(createKey(0), CONTENT);
        for (Path file : List.of(aotCache, foreignFile, listEntries().getFirst())) {
            Files.setAttribute(file, "lastAccessTime", FileTime.fromMillis(0));
        }

        for (int index = 1; index <= 12; index++) {
            assertThat(cache.read(createKey(0))).isEqualTo(CONTENT);
            cache.write(createKey(index), new byte[MAX_BYTES / 8]);
            assertThat(listEntries().stream()
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isLessThanOrEqualTo(MAX_BYTES);
        }

        assertThat(aotCache).doesNotExist();
        assertThat(foreignFile).exists();
        assertThat(cache.read(createKey(12))).isNotNull();
    }

    @Test
    void directoryIsPrivateOrUnused() throws IOException {
        Path path = directory.resolve("with spaces/twinvm");

        assertThat(UserCache.open(CacheDirectory.open(path)).isEnabled()).isTrue();
        assertThat(Files.getPosixFilePermissions(path)).isEqualTo(PosixFilePermissions.fromString("rwx------"));

        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(CacheDirectory.open(path)).isNull();
    }

    @Test
    void unwritableCacheIsEmpty() throws IOException {
        Path path = Files.createFile(directory.resolve("file")).resolve("twinvm");

        for (UserCache cache : List.of(
                UserCache.open(CacheDirectory.open(path)), new UserCache(new CacheDirectory(path, MAX_BYTES), 1))) {
            cache.write(createKey(0), CONTENT);
            assertThat(cache.read(createKey(0))).isNull();
        }
    }

    @Test
    void locationFollowsTheEnvironment() {
        assertThat(CacheDirectory.findPath(Map.of("HOME", "/h"), "Linux")).hasToString("/h/.cache/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("HOME", "/h"), "Mac OS X")).hasToString("/h/Library/Caches/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("LOCALAPPDATA", "/l"), "Windows 11"))
                .hasToString("/l/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("HOME", "/h", "XDG_CACHE_HOME", "/x"), "Linux"))
                .hasToString("/x/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("HOME", "/h", "XDG_CACHE_HOME", "relative"), "Linux"))
                .hasToString("/h/.cache/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("XDG_CACHE_HOME", "/x", "TWINVM_CACHE_HOME", "/t"), "Linux"))
                .hasToString("/t/twinvm");
        assertThat(CacheDirectory.findPath(Map.of("HOME", "/h", "TWINVM_CACHE_HOME", "off"), "Linux"))
                .isNull();
        assertThat(CacheDirectory.findPath(Map.of(), "Linux")).isNull();
    }

    private UserCache openCache(long buildHash) {
        return new UserCache(new CacheDirectory(directory, MAX_BYTES), buildHash);
    }

    private static CacheKey createKey(int index) {
        return new CacheKey("test").add(index);
    }

    private List<Path> listEntries() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().contains(".entry")).toList();
        }
    }
}
