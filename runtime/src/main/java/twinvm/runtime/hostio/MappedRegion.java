package twinvm.runtime.hostio;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A region of a file that is mapped into memory. Offsets count from the start of the region and have been checked by
 * the caller. Values of 1, 2, 4 or 8 bytes are little-endian and sign-extended.
 */
public interface MappedRegion {
    long size();

    long get(long offset, int byteCount);

    void put(long offset, int byteCount, long value);

    /** Returns the value that was found. An aligned int or long is exchanged atomically, also between processes. */
    long compareAndExchange(long offset, int byteCount, long expected, long value);

    byte[] read(long offset, int length);

    /** Fills {@code target}. */
    default void read(long offset, MemorySegment target) {
        target.copyFrom(MemorySegment.ofArray(read(offset, Math.toIntExact(target.byteSize()))));
    }

    void write(long offset, byte[] bytes);

    default void write(long offset, MemorySegment source) {
        write(offset, source.toArray(ValueLayout.JAVA_BYTE));
    }

    /** Writes a range through to the storage device. */
    void force(long offset, long length);

    void unmap();
}
