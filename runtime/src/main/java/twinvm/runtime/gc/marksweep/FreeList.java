package twinvm.runtime.gc.marksweep;

import java.util.Map;
import java.util.TreeMap;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.gc.IntStack;
import twinvm.runtime.heap.ObjectLayout;

/** The free chunks of a non-moving space, segregated by size. */
final class FreeList {
    private final TreeMap<Integer, IntStack> chunksBySize = new TreeMap<>();

    void add(int start, int words) {
        if (words >= ObjectLayout.OBJECT_HEADER) {
            chunksBySize.computeIfAbsent(words, size -> new IntStack()).push(start);
        }
    }

    /**
     * Removes the smallest chunk of at least {@code words} and initializes {@code space} to it. Without one, {@code
     * space} is unchanged.
     */
    void takeBestFit(int words, ContiguousSpace space) {
        Map.Entry<Integer, IntStack> best = chunksBySize.ceilingEntry(words);
        if (best == null) {
            return;
        }
        space.initialize(best.getValue().pop(), best.getKey());
        if (best.getValue().isEmpty()) {
            chunksBySize.remove(best.getKey());
        }
    }

    int getLargestChunkWords() {
        return chunksBySize.isEmpty() ? 0 : chunksBySize.lastKey();
    }

    void clear() {
        chunksBySize.clear();
    }
}
