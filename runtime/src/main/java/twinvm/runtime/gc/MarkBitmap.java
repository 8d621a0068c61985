package twinvm.runtime.gc;

import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.ObjectObserver;

/** The result of marking: one bit for each word of the heap, set for every word of every live object. */
public final class MarkBitmap {
    /** One element of the bitmap covers a block of 64 words. */
    public static final int BLOCK_SHIFT = 6;

    // A shift of a long uses the low six bits of its distance, which are the index of an address within its block.
    private final long[] bits;
    private int liveWords;

    MarkBitmap(int heapWords) {
        bits = new long[(heapWords >>> BLOCK_SHIFT) + 1];
    }

    /** Marks an unmarked object of {@code words} words. */
    void mark(int ref, int words) {
        int end = ref + words;
        int block = ref >>> BLOCK_SHIFT;
        int lastBlock = (end - 1) >>> BLOCK_SHIFT;
        long mask = -1L << ref;
        while (block < lastBlock) {
            bits[block++] |= mask;
            mask = -1L;
        }
        bits[block] |= mask & (-1L >>> -end);
        liveWords += words;
    }

    public boolean isLive(int address) {
        return (bits[address >>> BLOCK_SHIFT] & (1L << address)) != 0;
    }

    public int getLiveWords() {
        return liveWords;
    }

    public int countLiveWordsInBlock(int block) {
        return Long.bitCount(bits[block]);
    }

    /** The live words that precede {@code address} within its block. */
    public int countLiveWordsBefore(int address) {
        return Long.bitCount(bits[address >>> BLOCK_SHIFT] & ((1L << address) - 1));
    }

    /** The first live word at or after {@code from}, or {@code end}. */
    public int findNextLive(int from, int end) {
        return findNext(from, end, 0);
    }

    /** The first dead word at or after {@code from}, or {@code end}. */
    public int findNextDead(int from, int end) {
        return findNext(from, end, -1L);
    }

    private int findNext(int from, int end, long inversionMask) {
        int address = from;
        while (address < end) {
            long remainingBits = (bits[address >>> BLOCK_SHIFT] ^ inversionMask) >>> address;
            if (remainingBits != 0) {
                return Math.min(end, address + Long.numberOfTrailingZeros(remainingBits));
            }
            address = (address | (Long.SIZE - 1)) + 1;
        }
        return end;
    }

    /** Reports each unmarked object from {@code start} to {@code end} to {@code observer}. */
    public void reportDeadObjects(HeapStorage storage, int start, int end, ObjectObserver observer) {
        storage.forEachObject(start, end, ref -> {
            if (!isLive(ref)) {
                observer.onReclaim(ref);
            }
        });
    }
}
