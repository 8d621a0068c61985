package twinvm.runtime.gc.marksweep;

import java.util.List;
import java.util.function.IntConsumer;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.gc.MarkBitmap;
import twinvm.runtime.gc.Marker;
import twinvm.runtime.heap.CollectionEvents;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.RootSet;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;

/**
 * Dalvik's heap: one non-moving space, marked and swept. Dead objects become free chunks, and an object that fits no
 * chunk is allocated at the tail, regardless of the total free space. That is external fragmentation.
 *
 * <pre>
 * | boot | object | free | object | free | object | unused tail ... |
 *        ^ space.start                            ^ space.top       ^ space.end
 * </pre>
 */
final class MarkSweepCollector implements Collector {
    // A phone's usual dalvik.vm.heaptargetutilization, heapminfree and heapmaxfree.
    private static final int TARGET_UTILIZATION_PERCENT = 75;
    private static final int MIN_FREE_WORDS = ObjectLayout.toWords(512 << 10);
    private static final int MAX_FREE_WORDS = ObjectLayout.toWords(8 << 20);

    static final SpaceDescriptor SPACE = new SpaceDescriptor(
            "DALVIK", "Dalvik heap", SpaceDescriptor.Generation.NONE, SpaceDescriptor.Policy.FREE_LIST);

    private final HeapStorage storage;
    private final RootSet roots;
    private final CollectionEvents events;
    private final boolean poisonsFreedMemory;
    private final int startWords;
    private final int maxWords;
    private final FreeList freeList = new FreeList();
    private final ContiguousSpace space = new ContiguousSpace(SPACE);
    /** The free chunk that allocation is consuming. */
    private final ContiguousSpace currentChunk = new ContiguousSpace(SPACE);

    /** {@link #currentChunk} or {@link #space}: the source of the last object, and of the next allocation buffer. */
    private ContiguousSpace allocationSource = space;

    private int usedWords;
    /** The value of {@link #usedWords} that triggers a collection. */
    private int targetWords;

    private boolean booting;

    MarkSweepCollector(MarkSweepConfiguration configuration, CollectorContext context) {
        storage = context.storage();
        roots = context.roots();
        events = context.events();
        poisonsFreedMemory = context.poisonsFreedMemory();
        startWords = ObjectLayout.toWords(configuration.startBytes());
        maxWords = ObjectLayout.toWords(configuration.limitBytes());
        space.initialize(HeapStorage.FIRST_ADDRESS, 0);
        resizeHeap(0, 0);
    }

    @Override
    public int allocate(int words, AllocationMode mode) {
        if (mode == AllocationMode.NORMAL && words > targetWords - usedWords) {
            return 0;
        }
        if (words > currentChunk.getFreeWords()) {
            retireChunk();
            freeList.takeBestFit(words, currentChunk);
        }
        allocationSource = words <= currentChunk.getFreeWords() ? currentChunk : space;
        int ref = allocationSource.allocate(words);
        if (ref == 0 && mode == AllocationMode.UNLIMITED && words <= storage.memory.length - space.top) {
            space.end = space.top + words;
            ref = space.allocate(words);
        }
        usedWords += ref == 0 ? 0 : words;
        return ref;
    }

    private void retireChunk() {
        markFree(currentChunk.top, currentChunk.end);
        freeList.add(currentChunk.top, currentChunk.getFreeWords());
        currentChunk.initialize(0, 0);
    }

    private void markFree(int start, int end) {
        if (start < end) {
            storage.memory[start] = start - end;
        }
    }

    @Override
    public Extent allocateBuffer(int words) {
        int bufferWords =
                Math.max(0, Math.min(Math.min(words, allocationSource.getFreeWords()), targetWords - usedWords));
        usedWords += bufferWords;
        int start = allocationSource.allocate(bufferWords);
        return new Extent(start, start + bufferWords);
    }

    @Override
    public void retireBuffer(Extent unused) {
        usedWords -= allocationSource.top - unused.start();
        allocationSource.top = unused.start();
    }

    @Override
    public boolean satisfyFailedAllocation(long requiredWords, long preferredWords) {
        if (booting) {
            storage.ensureLength(space.top + preferredWords + BOOT_WORDS, 0);
            return true;
        }
        collectFull(GcCause.ALLOCATION_FAILURE);
        if (!canAllocate(preferredWords, maxWords)) {
            collectFull(GcCause.LAST_RESORT);
        }
        if (!canAllocate(requiredWords, maxWords)) {
            events.notifyOutOfMemory(ObjectLayout.toBytes(requiredWords));
            return false;
        }
        if (preferredWords > targetWords - usedWords || !canAllocate(preferredWords, space.getCapacityWords())) {
            int words = (int) Math.min(preferredWords, maxWords);
            resizeHeap(usedWords + words, words <= freeList.getLargestChunkWords() ? 0 : words);
            events.notifyHeapExpanded(
                    ObjectLayout.toBytes(space.getCapacityWords()), ObjectLayout.toBytes(requiredWords));
        }
        return true;
    }

    @Override
    public long getAvailableWords() {
        return maxWords - usedWords;
    }

    private boolean canAllocate(long words, int capacity) {
        return words <= Math.max(freeList.getLargestChunkWords(), capacity - space.getUsedWords());
    }

    /**
     * Sizes the heap for the target utilization of {@code liveWords}, with at least {@code tailWords} free at the tail.
     */
    private void resizeHeap(int liveWords, int tailWords) {
        long free = liveWords * 100L / TARGET_UTILIZATION_PERCENT - liveWords;
        long ideal = liveWords + Math.max(MIN_FREE_WORDS, Math.min(free, MAX_FREE_WORDS));
        targetWords = (int) Math.min(maxWords, Math.max(startWords, ideal));
        long capacity = Math.max(targetWords, (long) space.getUsedWords() + tailWords + MIN_FREE_WORDS);
        space.end = Math.max(space.top, space.start + (int) Math.min(maxWords, capacity));
        long slack = booting ? BOOT_WORDS : 0;
        storage.ensureLength(space.end + slack + RESERVE_WORDS, (long) space.start + maxWords + RESERVE_WORDS);
    }

    @Override
    public void collectFull(GcCause cause) {
        if (booting) {
            return;
        }
        CollectionEvents.Pause pause = events.beginPause(cause, false, getUsage());
        retireChunk();
        MarkBitmap marks = Marker.markLiveObjects(storage, roots, cause);
        if (events.getObjectObserver() instanceof ObjectObserver observer) {
            marks.reportDeadObjects(storage, HeapStorage.FIRST_ADDRESS, space.top, observer);
        }
        sweep(marks, HeapStorage.FIRST_ADDRESS, space.start);
        // Free chunks in the boot space are never reused, like those in the zygote's heap.
        freeList.clear();
        usedWords = space.getUsedWords() - sweep(marks, space.start, space.top);
        resizeHeap(usedWords, 0);
        pause.end(getUsage(), null);
    }

    /**
     * Coalesces each run of dead words from {@code start} to {@code end} into one free chunk. Returns the words freed.
     */
    private int sweep(MarkBitmap marks, int start, int end) {
        int freed = 0;
        int deadStart = marks.findNextDead(start, end);
        while (deadStart < end) {
            int deadEnd = marks.findNextLive(deadStart, end);
            freed += deadEnd - deadStart;
            if (poisonsFreedMemory) {
                storage.poison(deadStart, deadEnd);
            }
            if (deadEnd == space.top && deadStart >= space.start) {
                space.top = deadStart;
            } else {
                markFree(deadStart, deadEnd);
                freeList.add(deadStart, deadEnd - deadStart);
            }
            deadStart = marks.findNextDead(deadEnd, end);
        }
        return freed;
    }

    @Override
    public void collectForStress() {
        collectFull(GcCause.STRESS);
    }

    @Override
    public void startBoot() {
        booting = true;
        resizeHeap(0, 0);
    }

    @Override
    public void finishBoot() {
        booting = false;
        storage.ensureLength((long) space.top + startWords + RESERVE_WORDS, 0);
        space.initialize(space.top, startWords);
        usedWords = 0;
    }

    @Override
    public HeapUsage getUsage() {
        SpaceUsage heap = new SpaceUsage(
                SPACE,
                space.start,
                ObjectLayout.toBytes(usedWords),
                ObjectLayout.toBytes(space.getCapacityWords()),
                ObjectLayout.toBytes(maxWords));
        long boot = ObjectLayout.toBytes(space.start - HeapStorage.FIRST_ADDRESS);
        return new HeapUsage(
                heap.used(),
                heap.capacity(),
                heap.maximum(),
                List.of(heap, new SpaceUsage(SpaceDescriptor.BOOT, HeapStorage.FIRST_ADDRESS, boot, boot, boot)));
    }

    @Override
    public SpaceDescriptor getSpace(int ref) {
        return booting || ref < space.start ? SpaceDescriptor.BOOT : SPACE;
    }

    @Override
    public void forEachObject(IntConsumer action) {
        markFree(currentChunk.top, currentChunk.end);
        storage.forEachObject(HeapStorage.FIRST_ADDRESS, space.top, action);
    }

    @Override
    public boolean requiresDirtyCard(int slot) {
        return false;
    }
}
