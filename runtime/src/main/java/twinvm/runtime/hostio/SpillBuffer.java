package twinvm.runtime.hostio;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * An append-only byte sequence that can be read any number of times. It buffers one block in memory, and spills each
 * full block to a temporary file.
 */
final class SpillBuffer extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    private final byte[] block = new byte[BLOCK_BYTES];
    private int blockLength;
    private long spilledLength;
    private @Nullable FileChannel file;

    long getLength() {
        return spilledLength + blockLength;
    }

    @Override
    public void write(int value) throws IOException {
        spillIfFull();
        block[blockLength++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int written = 0; written < length; ) {
            spillIfFull();
            int count = Math.min(length - written, BLOCK_BYTES - blockLength);
            System.arraycopy(bytes, offset + written, block, blockLength, count);
            blockLength += count;
            written += count;
        }
    }

    private void spillIfFull() throws IOException {
        if (blockLength < BLOCK_BYTES) {
            return;
        }
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("twinvm", ".replay"), READ, WRITE, DELETE_ON_CLOSE);
        }
        for (ByteBuffer full = ByteBuffer.wrap(block); full.hasRemaining(); ) {
            spilledLength += file.write(full);
        }
        blockLength = 0;
    }

    /** Opens an unbuffered stream at offset 0. */
    InputStream openInputStream() {
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int offset, int limit) throws IOException {
                if (position == getLength()) {
                    return -1;
                }
                int count = readAt(position, bytes, offset, (int) Math.min(limit, getLength() - position));
                position += count;
                return count;
            }
        };
    }

    private int readAt(long position, byte[] bytes, int offset, int limit) throws IOException {
        if (file != null && position < spilledLength) {
            return file.read(ByteBuffer.wrap(bytes, offset, limit), position);
        }
        System.arraycopy(block, (int) (position - spilledLength), bytes, offset, limit);
        return limit;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
