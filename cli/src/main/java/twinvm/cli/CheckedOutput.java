package twinvm.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.InputException;

/** Standard output that records a failed write, whose cause a {@code PrintStream} would discard. */
final class CheckedOutput extends FilterOutputStream {
    private @Nullable IOException failure;

    CheckedOutput(OutputStream out) {
        super(out);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** Throws if output was lost. A reader that has closed its pipe, as {@code head} does, has lost nothing. */
    void checkWritten() {
        if (failure != null && !isBrokenPipe(failure)) {
            throw new InputException("cannot write to standard output", failure);
        }
    }

    /** Java has no type for {@code EPIPE}, and its message is localized, so this provokes one to compare with. */
    private static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                pipe.source().close();
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException brokenPipe) {
            return Objects.equals(failure.getMessage(), brokenPipe.getMessage());
        }
    }
}
