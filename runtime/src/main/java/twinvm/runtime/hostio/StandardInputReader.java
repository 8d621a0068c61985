package twinvm.runtime.hostio;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads standard input on a separate host thread, because the thread that runs all guest threads must not block. */
final class StandardInputReader {
    private static final int CHUNK_BYTES = 8192;

    /**
     * The minimum timeout for a new read. A stream at its end reports that only after a delay, which would otherwise
     * make thread scheduling nondeterministic.
     */
    private static final long FIRST_WAIT_NANOS = 200_000_000;

    private final InputStream stream;
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private boolean isAtEnd;

    /** A read in progress, or one whose result the guest has not consumed. */
    private @Nullable FutureTask<ByteBuffer> pendingRead;

    StandardInputReader(InputStream stream) {
        this.stream = stream;
    }

    /** Waits for at most {@code nanos}, and returns whether {@link #read} can return or throw without blocking. */
    boolean await(long nanos) {
        try {
            if (!isAtEnd && !buffer.hasRemaining() && (pendingRead != null || stream.available() == 0)) {
                long timeoutNanos = pendingRead == null ? Math.max(nanos, FIRST_WAIT_NANOS) : nanos;
                startReading().get(timeoutNanos, TimeUnit.NANOSECONDS);
            }
            return true;
        } catch (IOException | ExecutionException | InterruptedException _) {
            return true; // read reports the failure
        } catch (TimeoutException _) {
            return false;
        }
    }

    private FutureTask<ByteBuffer> startReading() {
        if (pendingRead == null) {
            pendingRead = new FutureTask<>(this::readChunk);
            Thread reader = new Thread(pendingRead, "twinvm standard input");
            reader.setDaemon(true);
            reader.start();
        }
        return pendingRead;
    }

    private ByteBuffer readChunk() throws IOException {
        byte[] chunk = new byte[CHUNK_BYTES];
        return ByteBuffer.wrap(chunk, 0, Math.max(0, stream.read(chunk)));
    }

    /** Between one and {@code limit} bytes, or null at the end of the input. */
    byte @Nullable [] read(int limit) throws IOException {
        if (!isAtEnd && !buffer.hasRemaining()) {
            buffer = pendingRead == null ? readChunk() : finishReading(pendingRead);
            isAtEnd = !buffer.hasRemaining();
        }
        byte[] bytes = new byte[Math.min(limit, buffer.remaining())];
        buffer.get(bytes);
        return bytes.length == 0 ? null : bytes;
    }

    private ByteBuffer finishReading(FutureTask<ByteBuffer> task) throws IOException {
        pendingRead = null;
        try {
            return task.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException("cannot read standard input", e);
        }
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on JDK 25.
    boolean isTerminal() {
        return System.in.equals(stream) && System.console() != null;
    }

    int getAvailable() throws IOException {
        if (pendingRead != null && pendingRead.isDone()) {
            buffer = finishReading(pendingRead);
        }
        return buffer.remaining() + (pendingRead == null ? stream.available() : 0);
    }
}
