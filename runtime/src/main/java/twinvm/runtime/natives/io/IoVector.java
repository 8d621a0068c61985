package twinvm.runtime.natives.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.offheap.OffHeapMemory;

/** A cursor over the off-heap buffers of one read or write. */
final class IoVector {
    private final OffHeapMemory memory;

    /** Pairs of address and length, as in an array of {@code struct iovec}. Each pair shrinks as it is consumed. */
    private final long[] entries;

    private long length;
    private int index;

    private IoVector(OffHeapMemory memory, long... entries) {
        this.memory = memory;
        this.entries = entries;
        for (int i = 1; i < entries.length; i += 2) {
            length += entries[i];
        }
    }

    /** Slots 2 and 4 hold the address and the length of one buffer. */
    static IoVector ofBuffer(OffHeapMemory memory, NativeCall call) {
        return new IoVector(memory, call.getLong(2), call.getInt(4));
    }

    /** Slots 2 and 4 hold the address and the length of an array of {@code struct iovec}. */
    static IoVector ofArray(OffHeapMemory memory, NativeCall call) {
        long[] entries = new long[2 * call.getInt(4)];
        byte[] array = new byte[entries.length * Long.BYTES];
        memory.read(call.getLong(2), array, 0, array.length);
        ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(entries);
        return new IoVector(memory, entries);
    }

    /** The total length of the buffers. */
    long getLength() {
        return length;
    }

    void scatter(byte[] bytes) {
        for (int start = 0, count; start < bytes.length; start += count) {
            count = (int) Math.min(bytes.length - start, entries[index + 1]);
            memory.write(consume(count), bytes, start, count);
        }
    }

    void gather(byte[] bytes) {
        for (int start = 0, count; start < bytes.length; start += count) {
            count = (int) Math.min(bytes.length - start, entries[index + 1]);
            memory.read(consume(count), bytes, start, count);
        }
    }

    /** Returns the address of the next {@code byteCount} bytes, which lie in one buffer, and moves past them. */
    private long consume(int byteCount) {
        long address = entries[index];
        entries[index] += byteCount;
        entries[index + 1] -= byteCount;
        if (entries[index + 1] == 0) {
            index += 2;
        }
        return address;
    }
}
