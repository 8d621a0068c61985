package twinvm.runtime.hostio;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import twinvm.runtime.trap.GuestFault;

/** A mapping of the host, which the operating system keeps coherent with every other view of the file. */
final class HostMappedRegion implements MappedRegion {
    private static final ValueLayout.OfShort SHORT = JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfInt INT = JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final VarHandle ATOMIC_INT =
            JAVA_INT.withOrder(LITTLE_ENDIAN).varHandle();
    private static final VarHandle ATOMIC_LONG =
            JAVA_LONG.withOrder(LITTLE_ENDIAN).varHandle();

    /** Shared, because successive calls into one VM may run on different host threads. */
    private final Arena arena = Arena.ofShared();

    private final MemorySegment segment;

    HostMappedRegion(FileChannel channel, FileChannel.MapMode mode, long position, long size) throws IOException {
        segment = channel.map(mode, position, size, arena);
    }

    /** The host raises an {@code InternalError} for an access beyond the end of a file that has been truncated. */
    private static GuestFault toGuestFault(InternalError cause) {
        return new GuestFault(InternalError.class, cause.getMessage());
    }

    /**
     * In compiled code the host skips a faulting access, and throws its error asynchronously, from whatever code runs
     * next. Calling a method that enters the host VM makes it throw here, within the access's handler.
     */
    @SuppressWarnings("ReturnValueIgnored")
    private void receivePendingError() {
        Thread.holdsLock(this);
    }

    @Override
    public long size() {
        return segment.byteSize();
    }

    @Override
    public long get(long offset, int byteCount) {
        try {
            long value = switch (byteCount) {
                case Byte.BYTES -> segment.get(JAVA_BYTE, offset);
                case Short.BYTES -> segment.get(SHORT, offset);
                case Integer.BYTES -> segment.get(INT, offset);
                default -> segment.get(LONG, offset);
            };
            VarHandle.acquireFence();
            receivePendingError();
            return value;
        } catch (InternalError e) {
            throw toGuestFault(e);
        }
    }

    @Override
    public void put(long offset, int byteCount, long value) {
        try {
            VarHandle.releaseFence();
            switch (byteCount) {
                case Byte.BYTES -> segment.set(JAVA_BYTE, offset, (byte) value);
                case Short.BYTES -> segment.set(SHORT, offset, (short) value);
                case Integer.BYTES -> segment.set(INT, offset, (int) value);
                default -> segment.set(LONG, offset, value);
            }
            receivePendingError();
        } catch (InternalError e) {
            throw toGuestFault(e);
        }
    }

    @Override
    public long compareAndExchange(long offset, int byteCount, long expected, long value) {
        // The plain read comes first, because the host does not survive a fault in an atomic operation.
        long found = get(offset, byteCount);
        if (found != expected) {
            return found;
        }
        if (byteCount < Integer.BYTES || offset % byteCount != 0) {
            put(offset, byteCount, value);
            return found;
        }
        return byteCount == Long.BYTES
                ? (long) ATOMIC_LONG.compareAndExchange(segment, offset, expected, value)
                : (int) ATOMIC_INT.compareAndExchange(segment, offset, (int) expected, (int) value);
    }

    @Override
    public byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        read(offset, MemorySegment.ofArray(bytes));
        return bytes;
    }

    @Override
    public void read(long offset, MemorySegment target) {
        copy(segment.asSlice(offset, target.byteSize()), target);
    }

    @Override
    public void write(long offset, byte[] bytes) {
        write(offset, MemorySegment.ofArray(bytes));
    }

    @Override
    public void write(long offset, MemorySegment source) {
        copy(source, segment.asSlice(offset));
    }

    private void copy(MemorySegment source, MemorySegment target) {
        try {
            target.copyFrom(source);
            receivePendingError();
        } catch (InternalError e) {
            throw toGuestFault(e);
        }
    }

    @Override
    public void force(long offset, long length) {
        segment.asSlice(offset, length).force();
    }

    @Override
    public void unmap() {
        arena.close();
    }
}
