package twinvm.runtime.cache;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * A persistent map from keys to bytes, which threads and processes may share. No method fails: an entry that cannot be
 * written is dropped, and one that is corrupt is a miss.
 *
 * <p>An entry is one file, which a rename publishes whole:
 *
 * <pre>
 * | build identity: 8 | key length: 4 | key | content | CRC-32 of all before it: 4 |
 * </pre>
 */
public final class UserCache {
    /** A cache that is always empty. */
    public static final UserCache DISABLED = new UserCache(null, 0);

    private static final int MAX_ENTRY_BYTES = 128 << 20;

    private final @Nullable CacheDirectory directory;
    private final long buildHash;

    UserCache(@Nullable CacheDirectory directory, long buildHash) {
        this.directory = directory;
        this.buildHash = buildHash;
    }

    /** The cache that the environment selects, opened on first use. */
    public static UserCache getDefault() {
        return DefaultHolder.INSTANCE;
    }

    /** The running build's entries in {@code directory}; a disabled cache if that is null. */
    public static UserCache open(@Nullable CacheDirectory directory) {
        byte[] identity = directory == null ? null : BuildIdentity.compute();
        return identity == null ? DISABLED : new UserCache(directory, computeHash(identity));
    }

    /** False if {@link #write} does nothing, so that the caller need not prepare its content. */
    public boolean isEnabled() {
        return directory != null;
    }

    /** The content last written under {@code key}, or null. */
    public byte @Nullable [] read(CacheKey key) {
        if (directory == null) {
            return null;
        }
        byte[] header = createHeader(key);
        Path file = directory.getPath().resolve(getFileName(key, header));
        long size = file.toFile().length();
        if (size == 0 || size > MAX_ENTRY_BYTES) {
            return null;
        }
        try {
            byte[] entry = Files.readAllBytes(file);
            int end = entry.length - Integer.BYTES;
            if (end < header.length
                    || !Arrays.equals(entry, 0, header.length, header, 0, header.length)
                    || ByteBuffer.wrap(entry).getInt(end) != computeChecksum(new CRC32(), entry, end)) {
                return null;
            }
            CacheDirectory.recordUse(file);
            return Arrays.copyOfRange(entry, header.length, end);
        } catch (IOException e) {
            return null;
        }
    }

    /** Stores {@code content} under {@code key}. Of concurrent writers, the last wins. */
    public void write(CacheKey key, byte[] content) {
        if (directory == null) {
            return;
        }
        byte[] header = createHeader(key);
        long size = (long) header.length + content.length + Integer.BYTES;
        if (size > MAX_ENTRY_BYTES) {
            return;
        }
        ByteBuffer entry = ByteBuffer.allocate((int) size).put(header).put(content);
        entry.putInt(computeChecksum(new CRC32(), entry.array(), entry.position()));
        Path file = directory.getPath().resolve(getFileName(key, header));
        String uniqueSuffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path temporaryFile = file.resolveSibling(file.getFileName() + "." + uniqueSuffix);
        try {
            // Recorded first, so that the file of an interrupted write counts too.
            directory.recordWrite(size);
            try (OutputStream out = Files.newOutputStream(temporaryFile, StandardOpenOption.CREATE_NEW)) {
                out.write(entry.array());
            }
            Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            boolean _ = temporaryFile.toFile().delete();
        }
    }

    private byte[] createHeader(CacheKey key) {
        byte[] keyBytes = key.toBytes();
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES + keyBytes.length)
                .putLong(buildHash)
                .putInt(keyBytes.length)
                .put(keyBytes)
                .array();
    }

    private static String getFileName(CacheKey key, byte[] header) {
        return key.getKind() + "-" + HexFormat.of().toHexDigits(computeHash(header)) + ".entry";
    }

    /** Two independent checksums. Both are native code, which is fast before the host has compiled anything. */
    private static long computeHash(byte[] bytes) {
        return (long) computeChecksum(new CRC32(), bytes, bytes.length) << Integer.SIZE
                | Integer.toUnsignedLong(computeChecksum(new Adler32(), bytes, bytes.length));
    }

    private static int computeChecksum(Checksum checksum, byte[] bytes, int length) {
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    private static final class DefaultHolder {
        static final UserCache INSTANCE = open(CacheDirectory.open());
    }
}
