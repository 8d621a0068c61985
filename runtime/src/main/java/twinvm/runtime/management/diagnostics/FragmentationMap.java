package twinvm.runtime.management.diagnostics;

import java.util.function.IntConsumer;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceUsage;

/** The distribution of free chunks in a non-moving space. */
final class FragmentationMap implements IntConsumer {
    private final Heap heap;
    private final int start;
    private final long[] usedByCell;
    private final int cellWords;
    private int previousEnd;
    private int freeChunkCount;
    private int largestFreeChunk;

    FragmentationMap(Heap heap, SpaceUsage space, int cellCount) {
        int words = (int) (space.capacity() / ObjectLayout.WORD_BYTES);
        this.heap = heap;
        start = space.address();
        usedByCell = new long[cellCount];
        cellWords = (words + cellCount - 1) / cellCount;
        previousEnd = start;
        heap.forEachObject(this);
        endFreeChunkAt(start + words);
    }

    @Override
    public void accept(int ref) {
        if (ref >= start) {
            endFreeChunkAt(ref);
            previousEnd = ref + heap.getSizeInWords(ref);
            for (int cell = (ref - start) / cellWords;
                    cell < usedByCell.length && getCellStart(cell) < previousEnd;
                    cell++) {
                usedByCell[cell] += Math.min(previousEnd, getCellStart(cell + 1)) - Math.max(ref, getCellStart(cell));
            }
        }
    }

    private int getCellStart(int cell) {
        return start + cell * cellWords;
    }

    private void endFreeChunkAt(int address) {
        if (address > previousEnd) {
            freeChunkCount++;
            largestFreeChunk = Math.max(largestFreeChunk, address - previousEnd);
        }
    }

    /** The space in address order: {@code #} is mostly objects, {@code :} some, and {@code .} none. */
    String formatMap() {
        StringBuilder map = new StringBuilder();
        for (long used : usedByCell) {
            map.append(used == 0 ? '.' : used * 4 < cellWords * 3L ? ':' : '#');
        }
        return map.toString();
    }

    int getFreeChunkCount() {
        return freeChunkCount;
    }

    long getLargestFreeChunkBytes() {
        return ObjectLayout.toBytes(largestFreeChunk);
    }
}
