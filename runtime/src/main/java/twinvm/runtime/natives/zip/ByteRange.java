package twinvm.runtime.natives.zip;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.MappedRegion;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.offheap.OffHeapMemory;

/**
 * A range of bytes in a guest {@code byte[]} or in off-heap memory.
 *
 * @param words the heap, or an off-heap block
 * @param mapping if not null, it holds the bytes instead of {@code words}
 */
@SuppressWarnings("ArrayRecordComponent")
record ByteRange(int[] words, @Nullable MappedRegion mapping, long position, int length) {
    /** The slots that either form of argument fills. */
    static final int SLOTS = 3;

    /** The arguments from {@code slot} on are an address and a length, or else an array, an offset and a length. */
    static ByteRange fromArguments(OffHeapMemory offHeapMemory, NativeCall call, int slot, boolean isAddress) {
        int length = call.getInt(slot + 2);
        return isAddress
                ? ofOffHeap(offHeapMemory, call.getLong(slot), length)
                : ofArray(call.getMemory(), call.getReference(slot), call.getInt(slot + 1), length);
    }

    static ByteRange ofArray(int[] memory, int array, int offset, int length) {
        PackedBytes.checkRange(memory, array, offset, length);
        return new ByteRange(memory, null, PackedBytes.getElementsPosition(array) + offset, length);
    }

    static ByteRange ofOffHeap(OffHeapMemory offHeapMemory, long address, int length) {
        MappedRegion mapping = length == 0 ? null : offHeapMemory.findMapping(address, length);
        int[] block = length == 0 || mapping != null ? new int[0] : offHeapMemory.getBlock(address, length);
        return new ByteRange(block, mapping, OffHeapMemory.getPosition(address), length);
    }

    /** Copies as many bytes from {@code start} on as fit into {@code target}, and returns their number. */
    int read(int start, byte[] target) {
        int count = Math.min(target.length, length - start);
        if (mapping != null) {
            mapping.read(position + start, MemorySegment.ofArray(target).asSlice(0, count));
        } else {
            PackedBytes.readAt(words, position + start, target, 0, count);
        }
        return count;
    }

    void write(int start, byte[] source, int count) {
        if (mapping != null) {
            mapping.write(position + start, MemorySegment.ofArray(source).asSlice(0, count));
        } else {
            PackedBytes.writeAt(words, position + start, source, 0, count);
        }
    }
}
