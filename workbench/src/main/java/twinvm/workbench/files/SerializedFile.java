package twinvm.workbench.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/** An object for a child process, serialized to a temporary file that only its owner can read or write. */
public final class SerializedFile implements AutoCloseable {
    private final Path file;

    public SerializedFile(Serializable content) throws IOException {
        file = Files.createTempFile("twinvm-", ".ser");
        file.toFile().deleteOnExit();
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(content);
        }
    }

    /** The argument for the child's call of {@link #read}. */
    public String getPath() {
        return file.toString();
    }

    public static <T> T read(String path, Class<T> type) {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(path)))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("Cannot read " + path, e);
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
