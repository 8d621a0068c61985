package twinvm.workbench.compare;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Standard input that saves a copy of what is read, as input for the host JVM's run. */
final class TeeInputStream extends InputStream {
    private final InputStream source;
    private final @Nullable Path file;
    private final OutputStream copy;

    /** Makes no copy unless {@code savesCopy} is set. Closing it deletes the copy and leaves {@code source} open. */
    TeeInputStream(InputStream source, boolean savesCopy) throws IOException {
        this.source = source;
        this.file = savesCopy ? Files.createTempFile("twinvm", ".in") : null;
        this.copy = file == null ? OutputStream.nullOutputStream() : Files.newOutputStream(file);
    }

    /** The file that contains the bytes read so far. */
    File getCopyFile() {
        return Objects.requireNonNull(file).toFile();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = source.read(bytes, offset, length);
        copy.write(bytes, offset, Math.max(count, 0));
        return count;
    }

    @Override
    public int available() throws IOException {
        return source.available();
    }

    @Override
    public void close() throws IOException {
        copy.close();
        if (file != null) {
            Files.delete(file);
        }
    }
}
