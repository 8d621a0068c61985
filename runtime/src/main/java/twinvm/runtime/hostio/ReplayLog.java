package twinvm.runtime.hostio;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The responses that the host gave to one run. Closing the log deletes its temporary files. */
public final class ReplayLog implements AutoCloseable {
    /** Each section is read independently, so a replay that makes an extra clock read still gets the same input. */
    enum Section {
        CLOCK,
        ENTROPY,
        INPUT,
        INPUT_WAITS,
        MEASUREMENTS,
        MAPPINGS,
        FILES;

        static Section of(HostOperation operation) {
            return switch (operation.getKind()) {
                case ENTROPY -> ENTROPY;
                case MEASUREMENT -> MEASUREMENTS;
                case INPUT -> INPUT;
                case QUERY, OPEN_FILE, CHANGE -> FILES;
            };
        }
    }

    private static final int COPY_BYTES = 1 << 16;

    private final Map<Section, SpillBuffer> buffers = new EnumMap<>(Section.class);

    /** Creates an empty log, for {@link HostEnvironment#newRecording}. */
    public ReplayLog() {
        for (Section section : Section.values()) {
            buffers.put(section, new SpillBuffer());
        }
    }

    SpillBuffer getBuffer(Section section) {
        return Objects.requireNonNull(buffers.get(section));
    }

    /** Writes {@code file}, which another process of the same twinvm build can {@link #load}. */
    public void save(Path file) throws IOException {
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
            for (SpillBuffer buffer : buffers.values()) {
                out.writeLong(buffer.getLength());
                buffer.openInputStream().transferTo(out);
            }
        }
    }

    public static ReplayLog load(Path file) throws IOException {
        ReplayLog log = new ReplayLog();
        byte[] chunk = new byte[COPY_BYTES];
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            for (SpillBuffer buffer : log.buffers.values()) {
                for (long remaining = in.readLong(); remaining > 0; remaining -= COPY_BYTES) {
                    int count = (int) Math.min(remaining, COPY_BYTES);
                    in.readFully(chunk, 0, count);
                    buffer.write(chunk, 0, count);
                }
            }
        }
        return log;
    }

    @Override
    public void close() {
        try {
            for (SpillBuffer buffer : buffers.values()) {
                buffer.close();
            }
        } catch (IOException e) {
            throw wrapIoException(e);
        }
    }

    static UncheckedIOException wrapIoException(IOException cause) {
        return new UncheckedIOException(
                "cannot access the temporary file of the replay log: " + cause.getMessage(), cause);
    }
}
