package twinvm.runtime.hostio;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Encodes non-negative numbers as unsigned LEB128, seven bits to a byte. A program may read the clock millions of
 * times, and the delta between two readings then takes one or two bytes.
 */
final class Varints {
    /** The result of {@link #read} at the end of the stream. */
    static final long END = -1;

    private static final int BITS_PER_BYTE = 7;
    private static final int CONTINUATION_BIT = 1 << BITS_PER_BYTE;

    private Varints() {}

    static void write(OutputStream stream, long value) {
        try {
            long rest = value;
            for (; rest >= CONTINUATION_BIT; rest >>>= BITS_PER_BYTE) {
                stream.write((int) rest | CONTINUATION_BIT);
            }
            stream.write((int) rest);
        } catch (IOException e) {
            throw ReplayLog.wrapIoException(e);
        }
    }

    static long read(InputStream stream) {
        try {
            long value = 0;
            for (int shift = 0, next; (next = stream.read()) >= 0; shift += BITS_PER_BYTE) {
                value |= (long) (next & (CONTINUATION_BIT - 1)) << shift;
                if (next < CONTINUATION_BIT) {
                    return value;
                }
            }
            return END;
        } catch (IOException e) {
            throw ReplayLog.wrapIoException(e);
        }
    }
}
