package twinvm.runtime.gc;

import twinvm.runtime.heap.Heap;

/**
 * The collector of a heap, and its debugging modes.
 *
 * @param stress {@code -XX:+ScavengeALot}: collect at every allocation and poison freed memory, to expose missing roots
 * @param verify check the whole heap before and after each collection
 */
public record HeapOptions(CollectorConfiguration collector, boolean stress, boolean verify) {
    public Heap createHeap() {
        return new Heap(collector::createCollector, stress, verify);
    }
}
