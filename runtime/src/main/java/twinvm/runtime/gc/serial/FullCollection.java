package twinvm.runtime.gc.serial;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.gc.MarkBitmap;
import twinvm.runtime.gc.Marker;
import twinvm.runtime.heap.CollectionEvents;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.RootVisitor;

/**
 * One mark-compact collection of the whole heap. The live objects slide together, in the order boot, old, Eden,
 * survivors, into one sequence that starts at the end of the young generation. The part that exceeds the old
 * generation's current capacity is then copied back to the young spaces.
 *
 * <p>An object's <em>compacted offset</em> is the number of live words before it in that sequence. The mark bitmap and
 * one running total for each block of 64 words give it in constant time, as in Kermany and Petrank's Compressor. So
 * objects need no forwarding pointers, and one pass both moves them and updates their references. Offsets
 * and sizes are in words.
 */
final class FullCollection implements RootVisitor {
    private final HeapStorage storage;
    private final Generations generations;
    private final MarkBitmap marks;
    private final @Nullable ObjectObserver observer;
    private final int[] source;
    private final int sourceYoungEnd;
    private final List<Collector.Extent> occupied;
    private final int[] compactedOffsetsByBlock;

    /** The compacted offsets from which objects go to Eden, and to the from-space. */
    private int edenOffset;

    private int survivorOffset;

    private FullCollection(CollectorContext context, Generations generations, MarkBitmap marks) {
        this.generations = generations;
        this.marks = marks;
        storage = context.storage();
        observer = context.events().getObjectObserver();
        source = storage.memory;
        sourceYoungEnd = generations.youngEnd;
        occupied = List.of(
                new Collector.Extent(generations.youngEnd, generations.old.top),
                new Collector.Extent(generations.eden.start, generations.eden.top),
                new Collector.Extent(generations.from.start, generations.from.top),
                new Collector.Extent(generations.to.start, generations.to.top));
        compactedOffsetsByBlock = new int[(source.length >>> MarkBitmap.BLOCK_SHIFT) + 1];
    }

    /** Runs the four phases of HotSpot's full collection. Returns the number of words promoted. */
    static int run(CollectorContext context, Generations generations, GcCause cause, CollectionEvents.Pause pause) {
        pause.startPhase("Phase 1: Mark live objects");
        MarkBitmap marks = Marker.markLiveObjects(context.storage(), context.roots(), cause);

        pause.startPhase("Phase 2: Compute new object addresses");
        FullCollection collection = new FullCollection(context, generations, marks);
        collection.reportDeadObjects();
        int promotedWords = collection.computeNewAddresses();

        // Only the roots: the references within an object are adjusted when it moves.
        pause.startPhase("Phase 3: Adjust pointers");
        context.roots().visitStrong(collection);
        context.roots().visitWeak(collection);

        pause.startPhase("Phase 4: Move objects");
        collection.moveObjects();
        collection.distributeToSpaces();
        return promotedWords;
    }

    /** Fixes the mapping that {@link #visit} applies. Returns the number of words that it promotes. */
    private int computeNewAddresses() {
        computeBlockOffsets();
        int liveOldWords = countLiveWordsBelow(generations.old.top);
        int bootWords = countLiveWordsBelow(generations.old.start);
        partitionLiveObjects(bootWords + generations.old.getCapacityWords());
        resizeGenerations(bootWords);
        return Math.max(0, edenOffset - liveOldWords);
    }

    /** The live words of the boot and old objects that precede {@code address}. */
    private int countLiveWordsBelow(int address) {
        return address == sourceYoungEnd ? 0 : getCompactedOffsetAfter(address - 1);
    }

    /** Returns the address that the object at {@code ref} has after compaction. */
    @Override
    public int visit(int ref) {
        if (ref == 0) {
            return 0;
        }
        int offset = getCompactedOffset(ref);
        if (offset < edenOffset) {
            return generations.youngEnd + offset;
        }
        return offset < survivorOffset
                ? generations.eden.start + offset - edenOffset
                : generations.from.start + offset - survivorOffset;
    }

    private int getCompactedOffset(int address) {
        return compactedOffsetsByBlock[address >>> MarkBitmap.BLOCK_SHIFT] + marks.countLiveWordsBefore(address);
    }

    private int getCompactedOffsetAfter(int address) {
        return getCompactedOffset(address) + (marks.isLive(address) ? 1 : 0);
    }

    private void reportDeadObjects() {
        if (observer != null) {
            for (Collector.Extent extent : occupied) {
                marks.reportDeadObjects(storage, extent.start(), extent.end(), observer);
            }
        }
    }

    private void computeBlockOffsets() {
        int offset = 0;
        for (Collector.Extent extent : occupied) {
            int last = (extent.end() - 1) >>> MarkBitmap.BLOCK_SHIFT;
            for (int block = extent.start() >>> MarkBitmap.BLOCK_SHIFT; block <= last; block++) {
                compactedOffsetsByBlock[block] = offset;
                offset += marks.countLiveWordsInBlock(block);
            }
        }
    }

    /** Lays out empty spaces of the new sizes. Resizing the young generation shifts the old one, into a new array. */
    private void resizeGenerations(int bootWords) {
        ResizePolicy policy = generations.resizePolicy;
        int oldCapacity = policy.computeOldCapacity(edenOffset - bootWords, generations.old.getCapacityWords());
        int youngSize = generations.getYoungSize();
        if (survivorOffset == marks.getLiveWords()) {
            youngSize = policy.computeYoungSize(oldCapacity, youngSize, survivorOffset - edenOffset);
        }
        generations.layOutYoung(youngSize);
        generations.old.initialize(generations.youngEnd + bootWords, oldCapacity);
        long compactedEnd = (long) generations.youngEnd + marks.getLiveWords();
        if (generations.youngEnd == sourceYoungEnd) {
            generations.commitUpTo(storage, compactedEnd);
        } else {
            long nextPromotions = generations.getYoungSize();
            storage.reallocate(compactedEnd + nextPromotions + Collector.RESERVE_WORDS);
        }
    }

    /** Splits the compacted sequence at object boundaries, so that the old generation and then Eden are filled. */
    private void partitionLiveObjects(int oldWords) {
        int length = marks.getLiveWords();
        edenOffset = findBoundaryAtOrBefore(oldWords);
        survivorOffset = findBoundaryAtOrBefore(edenOffset + generations.eden.getCapacityWords());
        if (length - survivorOffset > generations.from.getCapacityWords()) {
            // After a promotion failure or use of the reserve, the spaces may be too small. The excess then stays old.
            survivorOffset = findBoundaryAtOrAfter(length - generations.from.getCapacityWords());
            edenOffset =
                    Math.max(edenOffset, findBoundaryAtOrAfter(survivorOffset - generations.eden.getCapacityWords()));
        }
    }

    private int findBoundaryAtOrBefore(int offset) {
        return offset >= marks.getLiveWords() ? marks.getLiveWords() : getCompactedOffset(findObjectAt(offset));
    }

    private int findBoundaryAtOrAfter(int offset) {
        if (offset <= 0) {
            return 0;
        }
        int previous = findObjectAt(offset - 1);
        return getCompactedOffset(previous) + getSourceSize(previous);
    }

    private int findObjectAt(int offset) {
        for (Collector.Extent extent : occupied) {
            int ref = marks.findNextLive(extent.start(), extent.end());
            if (ref < extent.end() && offset < getCompactedOffsetAfter(extent.end() - 1)) {
                for (int end = getCompactedOffset(ref) + getSourceSize(ref); end <= offset; end += getSourceSize(ref)) {
                    ref = marks.findNextLive(ref + getSourceSize(ref), extent.end());
                }
                return ref;
            }
        }
        throw new IllegalStateException(
                "no live object at compacted offset " + offset + " (live size: " + marks.getLiveWords() + " words)");
    }

    private void forEachLiveObject(IntConsumer action) {
        for (Collector.Extent extent : occupied) {
            int ref = marks.findNextLive(extent.start(), extent.end());
            while (ref < extent.end()) {
                int next = ref + getSourceSize(ref);
                action.accept(ref);
                ref = marks.findNextLive(next, extent.end());
            }
        }
    }

    private int getSourceSize(int ref) {
        return storage.shapes[source[ref]].getSizeInWords(source, ref);
    }

    /**
     * Builds the whole sequence after the young generation, where no move overwrites an object that has not moved yet.
     */
    private void moveObjects() {
        if (observer != null) {
            forEachLiveObject(ref -> reportMove(ref, visit(ref), observer));
        }
        int[] target = storage.memory;
        IntConsumer updateSlot = slot -> target[slot] = visit(target[slot]);
        for (Collector.Extent extent : occupied) {
            int start = marks.findNextLive(extent.start(), extent.end());
            while (start < extent.end()) {
                int end = marks.findNextDead(start, extent.end());
                moveAdjacentObjects(start, end - start, updateSlot);
                start = marks.findNextLive(end, extent.end());
            }
        }
    }

    /** Moves a run of adjacent live objects at once, and then updates their references. */
    private void moveAdjacentObjects(int start, int words, IntConsumer updateSlot) {
        int copy = generations.youngEnd + getCompactedOffset(start);
        if (copy != start || storage.memory != source) {
            System.arraycopy(source, start, storage.memory, copy, words);
        }
        for (int ref = copy; ref < copy + words; ref += storage.getSizeInWords(ref)) {
            storage.forEachSlot(ref, updateSlot);
        }
    }

    private void reportMove(int from, int to, ObjectObserver objectObserver) {
        if (from < sourceYoungEnd && to >= generations.youngEnd) {
            objectObserver.onPromote(from, to, PromotionReason.FULL_COLLECTION);
        } else if (from != to) {
            objectObserver.onMove(from, to, generations.getSpace(to));
        }
    }

    /** Copies the tail of the sequence to the young spaces. If any object is young, all old cards become dirty. */
    private void distributeToSpaces() {
        generations.old.top = generations.youngEnd + edenOffset;
        fillYoungSpace(generations.eden, edenOffset, survivorOffset);
        fillYoungSpace(generations.from, survivorOffset, marks.getLiveWords());
        Arrays.fill(storage.cards, (byte) 0);
        if (generations.getYoungUsed() > 0) {
            Arrays.fill(storage.cards, 0, (generations.old.top >>> HeapStorage.CARD_SHIFT) + 1, HeapStorage.DIRTY);
        }
    }

    private void fillYoungSpace(ContiguousSpace space, int start, int end) {
        System.arraycopy(storage.memory, generations.youngEnd + start, storage.memory, space.start, end - start);
        space.top = space.start + end - start;
    }
}
