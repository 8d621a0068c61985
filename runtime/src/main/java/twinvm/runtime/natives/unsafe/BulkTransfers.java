package twinvm.runtime.natives.unsafe;

import java.lang.foreign.MemorySegment;
import twinvm.runtime.hostio.MappedRegion;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.objects.WordSegments;

/** The fills and copies of {@code Unsafe}, in the heap, in off-heap blocks and in mapped files. */
final class BulkTransfers {
    private static final int CHUNK_BYTES = 1 << 16;

    // The slots of the objects, each of which is followed by its offset.
    private static final int SOURCE = 1;
    private static final int TARGET = 4;

    private final UnsafeAccess access;

    BulkTransfers(UnsafeAccess access) {
        this.access = access;
    }

    /** The arguments are a location, a length and a byte. */
    void fill(NativeCall call) {
        long length = call.getLong(4);
        long position = UnsafeAccess.getPosition(call, SOURCE);
        MappedRegion mapping = access.findMapping(call, SOURCE, length);
        if (mapping == null) {
            PackedBytes.fill(access.getWords(call, SOURCE, length), position, length, call.getInt(6));
            return;
        }
        MemorySegment chunk = MemorySegment.ofArray(new byte[(int) Math.min(length, CHUNK_BYTES)])
                .fill((byte) call.getInt(6));
        for (long start = 0; start < length; start += CHUNK_BYTES) {
            mapping.write(position + start, chunk.asSlice(0, Math.min(length - start, CHUNK_BYTES)));
        }
    }

    /**
     * The arguments are two locations, which may overlap, and a length. The bytes of each element of {@code
     * elementBytes} are reversed.
     */
    void copy(NativeCall call, int elementBytes) {
        long length = call.getLong(7);
        boolean isMapped =
                access.findMapping(call, SOURCE, length) != null || access.findMapping(call, TARGET, length) != null;
        if (!isMapped && elementBytes == 1) {
            PackedBytes.copy(
                    access.getWords(call, SOURCE, length),
                    UnsafeAccess.getPosition(call, SOURCE),
                    access.getWords(call, TARGET, length),
                    UnsafeAccess.getPosition(call, TARGET),
                    length);
        } else if (!isMapped && WordSegments.IS_SUPPORTED) {
            WordSegments.copySwapping(
                    getSegment(call, SOURCE, 0, length), getSegment(call, TARGET, 0, length), elementBytes);
        } else {
            boolean descending = call.getLong(TARGET + 1) > call.getLong(SOURCE + 1);
            for (long copiedCount = 0; copiedCount < length; copiedCount += CHUNK_BYTES) {
                int count = (int) Math.min(length - copiedCount, CHUNK_BYTES);
                copyChunk(call, descending ? length - copiedCount - count : copiedCount, count, elementBytes);
            }
        }
    }

    /** A recording run logs each transfer of a mapped file whole, so {@code count} is bounded. */
    private void copyChunk(NativeCall call, long start, int count, int elementBytes) {
        MappedRegion source = access.findMapping(call, SOURCE, start + count);
        MappedRegion target = access.findMapping(call, TARGET, start + count);
        long from = UnsafeAccess.getPosition(call, SOURCE) + start;
        long to = UnsafeAccess.getPosition(call, TARGET) + start;
        boolean needsBuffer = elementBytes > 1 || !WordSegments.IS_SUPPORTED;
        if (!needsBuffer && source != null && target == null) {
            source.read(from, getSegment(call, TARGET, start, count));
        } else if (!needsBuffer && source == null && target != null) {
            target.write(to, getSegment(call, SOURCE, start, count));
        } else {
            byte[] buffer = source != null
                    ? source.read(from, count)
                    : PackedBytes.readAt(access.getWords(call, SOURCE, start + count), from, count);
            if (elementBytes > 1) {
                WordSegments.copySwapping(MemorySegment.ofArray(buffer), MemorySegment.ofArray(buffer), elementBytes);
            }
            if (target != null) {
                target.write(to, buffer);
            } else {
                PackedBytes.writeAt(access.getWords(call, TARGET, start + count), to, buffer, 0, count);
            }
        }
    }

    private MemorySegment getSegment(NativeCall call, int slot, long start, long length) {
        return WordSegments.of(
                access.getWords(call, slot, start + length), UnsafeAccess.getPosition(call, slot) + start, length);
    }
}
