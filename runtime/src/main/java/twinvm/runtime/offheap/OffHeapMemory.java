package twinvm.runtime.offheap;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.hostio.MappedRegion;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.trap.GuestFault;

/**
 * The memory outside the guest heap: the blocks that {@code Unsafe} allocates, as for direct buffers, and mapped files.
 * An address packs the index of a block or mapping with a position in it, so blocks never move and an invalid address
 * is detected.
 */
public final class OffHeapMemory {
    private static final int POSITION_BITS = 34;
    private static final int MAPPING_POSITION_BITS = 42;

    /** Mappings have the addresses from this one on. */
    private static final long MAPPING_BASE = 1L << 62;

    public static final long MAX_MAPPING_BYTES = (1L << MAPPING_POSITION_BITS) - 1;
    private static final long MAX_BLOCK_BYTES = ObjectLayout.toBytes(Integer.MAX_VALUE - 8);

    /** By index. Block 0 never exists, so that no address is zero. */
    private final List<int @Nullable []> blocks = new ArrayList<>(Collections.singleton(null));

    private final Deque<Integer> freeBlockIndices = new ArrayDeque<>();
    private final List<@Nullable MappedRegion> mappings = new ArrayList<>();
    private final Deque<Integer> freeMappingIndices = new ArrayDeque<>();
    private long usedBytes;

    public long getUsedBytes() {
        return usedBytes;
    }

    /** The address of a zeroed block, or 0 if the host is out of memory. */
    public long allocate(long byteCount) {
        if (byteCount > MAX_BLOCK_BYTES) {
            return 0;
        }
        int[] block;
        try {
            block = new int[(int) ((byteCount + ObjectLayout.WORD_BYTES - 1) / ObjectLayout.WORD_BYTES)];
        } catch (OutOfMemoryError _) {
            return 0;
        }
        if (freeBlockIndices.isEmpty()) {
            freeBlockIndices.push(blocks.size());
            blocks.add(null);
        }
        int index = freeBlockIndices.pop();
        blocks.set(index, block);
        usedBytes += ObjectLayout.toBytes(block.length);
        return (long) index << POSITION_BITS;
    }

    public long reallocate(long address, long byteCount) {
        int[] oldBlock = getBlock(address, 0);
        long newAddress = allocate(byteCount);
        if (newAddress != 0) {
            int[] block = getBlock(newAddress, 0);
            System.arraycopy(oldBlock, 0, block, 0, Math.min(oldBlock.length, block.length));
            free(address);
        }
        return newAddress;
    }

    public void free(long address) {
        usedBytes -= ObjectLayout.toBytes(getBlock(address, 0).length);
        int index = (int) (address >>> POSITION_BITS);
        blocks.set(index, null);
        freeBlockIndices.push(index);
    }

    /** The block that holds {@code byteCount} bytes from {@code address} on. */
    public int[] getBlock(long address, long byteCount) {
        long index = address >>> POSITION_BITS;
        int[] block = index < blocks.size() ? blocks.get((int) index) : null;
        if (block == null || byteCount < 0 || byteCount > ObjectLayout.toBytes(block.length) - getPosition(address)) {
            throw newAccessFault();
        }
        return block;
    }

    private static GuestFault newAccessFault() {
        return new GuestFault(InternalError.class, "a fault occurred in an unsafe memory access operation");
    }

    /** Returns the address of the region's first byte. */
    public long map(MappedRegion region) {
        if (freeMappingIndices.isEmpty()) {
            freeMappingIndices.push(mappings.size());
            mappings.add(null);
        }
        int index = freeMappingIndices.pop();
        mappings.set(index, region);
        return MAPPING_BASE + ((long) index << MAPPING_POSITION_BITS);
    }

    public void unmap(long address) {
        Objects.requireNonNull(findMapping(address, 0)).unmap();
        int index = getMappingIndex(address);
        mappings.set(index, null);
        freeMappingIndices.push(index);
    }

    /** Releases the mappings that the guest did not unmap. */
    public void unmapAll() {
        for (MappedRegion region : mappings) {
            if (region != null) {
                region.unmap();
            }
        }
        mappings.clear();
        freeMappingIndices.clear();
    }

    private static int getMappingIndex(long address) {
        return (int) ((address - MAPPING_BASE) >>> MAPPING_POSITION_BITS);
    }

    /** The mapping that holds {@code byteCount} bytes from {@code address} on, or null for the address of a block. */
    public @Nullable MappedRegion findMapping(long address, long byteCount) {
        if (address < MAPPING_BASE) {
            return null;
        }
        int index = getMappingIndex(address);
        MappedRegion region = index < mappings.size() ? mappings.get(index) : null;
        if (region == null || byteCount < 0 || byteCount > region.size() - getPosition(address)) {
            throw newAccessFault();
        }
        return region;
    }

    /** The position of an address in its block or mapping. */
    public static long getPosition(long address) {
        return address & ((1L << (address < MAPPING_BASE ? POSITION_BITS : MAPPING_POSITION_BITS)) - 1);
    }

    public void read(long address, byte[] target, int to, int length) {
        if (length == 0) {
            return;
        }
        MappedRegion region = findMapping(address, length);
        if (region != null) {
            region.read(getPosition(address), MemorySegment.ofArray(target).asSlice(to, length));
        } else {
            PackedBytes.readAt(getBlock(address, length), getPosition(address), target, to, length);
        }
    }

    public void write(long address, byte[] source, int from, int length) {
        if (length == 0) {
            return;
        }
        MappedRegion region = findMapping(address, length);
        if (region != null) {
            region.write(getPosition(address), MemorySegment.ofArray(source).asSlice(from, length));
        } else {
            PackedBytes.writeAt(getBlock(address, length), getPosition(address), source, from, length);
        }
    }
}
