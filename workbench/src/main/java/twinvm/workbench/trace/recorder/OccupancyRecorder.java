package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.workbench.trace.HeapHistory.Extent;
import twinvm.workbench.trace.HeapHistory.Occupancy;

/** Records which addresses of the free-list spaces are in use, by any object. Other spaces have no free chunks. */
final class OccupancyRecorder {
    /** Objects within this fraction of the heap share an extent, which bounds the size of a fragmented heap's map. */
    private static final int RESOLUTION = 512;

    private final Heap heap;
    private final List<Occupancy> history = new ArrayList<>();
    private final List<Extent> pending = new ArrayList<>();
    private long resolutionWords;
    private int collectionCount;

    OccupancyRecorder(Heap heap) {
        this.heap = heap;
    }

    /** Records every object in the heap, as the state after {@code completedCollections} collections. */
    void recordHeap(int position, int completedCollections) {
        if (heap.getSpaces().stream().anyMatch(space -> space.policy() == SpaceDescriptor.Policy.FREE_LIST)) {
            flush(position);
            collectionCount = completedCollections;
            resolutionWords = heap.getUsage().capacity() / ObjectLayout.WORD_BYTES / RESOLUTION;
            heap.forEachObject(this::addObject);
            append(position);
        }
    }

    void addObject(int ref) {
        if (heap.getSpace(ref).policy() != SpaceDescriptor.Policy.FREE_LIST) {
            return;
        }
        int words = heap.getSizeInWords(ref);
        Extent extent = new Extent(ref, ref + words, words);
        if (!pending.isEmpty() && canMerge(pending.getLast(), extent)) {
            Extent last = pending.removeLast();
            extent = new Extent(last.start(), extent.end(), last.usedWords() + words);
        }
        pending.add(extent);
    }

    private boolean canMerge(Extent last, Extent next) {
        boolean isContiguous = last.start() + last.usedWords() == next.start();
        return isContiguous || (last.end() <= next.start() && next.end() - last.start() <= resolutionWords);
    }

    /** Records the objects that were added since the last call. */
    void flush(int position) {
        if (!pending.isEmpty()) {
            append(position);
        }
    }

    private void append(int position) {
        history.add(new Occupancy(position, collectionCount, List.copyOf(pending)));
        pending.clear();
    }

    List<Occupancy> getHistory() {
        return history;
    }
}
