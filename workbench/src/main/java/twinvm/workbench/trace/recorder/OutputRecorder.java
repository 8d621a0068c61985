package twinvm.workbench.trace.recorder;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import twinvm.workbench.trace.MachineTrace;

/** Records the first {@code MAX_BYTES} bytes of guest output, with the position of each write. */
final class OutputRecorder {
    private static final int MAX_BYTES = 1 << 20;

    private record Chunk(int position, boolean error, ByteArrayOutputStream bytes) {}

    private final List<Chunk> chunks = new ArrayList<>();
    private final IntSupplier position;
    private final Charset charset;
    private int byteCount;

    OutputRecorder(IntSupplier position, Charset charset) {
        this.charset = charset;
        this.position = position;
    }

    OutputStream openStream(boolean error) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                if (byteCount++ < MAX_BYTES) {
                    getCurrentChunk(error).write(value);
                }
            }
        };
    }

    private ByteArrayOutputStream getCurrentChunk(boolean error) {
        Chunk last = chunks.isEmpty() ? null : chunks.getLast();
        if (last == null || last.position() != position.getAsInt() || last.error() != error) {
            last = new Chunk(position.getAsInt(), error, new ByteArrayOutputStream());
            chunks.add(last);
        }
        return last.bytes();
    }

    List<MachineTrace.OutputChunk> getChunks() {
        return chunks.stream()
                .map(chunk -> new MachineTrace.OutputChunk(
                        chunk.position(), chunk.bytes().toString(charset), chunk.error()))
                .toList();
    }
}
