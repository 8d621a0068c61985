package twinvm.workbench.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import twinvm.workbench.InputException;

/** Size limits on input, far above normal use, which reject a malformed file before it exhausts memory. */
public final class InputLimits {
    private static final int MEGABYTE = 1 << 20;

    /** The largest source file or manifest. */
    public static final int MAX_SOURCE_BYTES = 16 * MEGABYTE;

    /** The largest class file, after expansion. */
    public static final int MAX_CLASS_BYTES = 32 * MEGABYTE;

    /** The maximum uncompressed size of the classes of one archive. */
    public static final long MAX_ARCHIVE_BYTES = 2048L * MEGABYTE;

    /** The largest dex file, after expansion. */
    public static final int MAX_DEX_BYTES = 128 * MEGABYTE;

    /** The maximum uncompressed size of the dex files of one archive, which all stay in memory. */
    public static final int MAX_ARCHIVE_DEX_BYTES = 512 * MEGABYTE;

    /** The maximum number of files in one archive or directory tree. */
    public static final int MAX_FILE_COUNT = 500_000;

    private InputLimits() {}

    /** Reads a whole file of at most {@code limit} bytes. */
    public static byte[] readBytes(Path file, int limit) {
        try (InputStream in = Files.newInputStream(file)) {
            return readBytes(in, limit, file.toString());
        } catch (IOException e) {
            throw new InputException(file, e);
        }
    }

    /** Reads to the end without trusting any declared size. */
    public static byte[] readBytes(InputStream in, int limit, String origin) throws IOException {
        byte[] bytes = in.readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw newSizeException(origin, limit);
        }
        return bytes;
    }

    /** The exception for an input {@code origin} that exceeds {@code limit} bytes. */
    public static InputException newSizeException(String origin, long limit) {
        return new InputException(origin + " exceeds twinvm's limit of " + limit / MEGABYTE + " MB");
    }

    public static InputException newFileCountException(Path container) {
        return new InputException(container + " exceeds twinvm's limit of " + MAX_FILE_COUNT + " files");
    }
}
