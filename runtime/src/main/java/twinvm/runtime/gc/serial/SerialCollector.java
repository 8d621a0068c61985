package twinvm.runtime.gc.serial;

import java.util.function.IntConsumer;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.heap.CollectionEvents;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.RootSet;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.heap.SpaceDescriptor;

/**
 * The policy of JDK 25's Serial collector: in which space to allocate, and when to run which collection.
 *
 * <p>{@link #allocate} tries Eden. When that fails, {@link #satisfyFailedAllocation} escalates from a {@link
 * MinorCollection} to a {@link FullCollection}, and then to one that also clears all soft references.
 */
final class SerialCollector implements Collector {
    private static final int STRESS_MINORS_PER_FULL = 50;

    private final CollectorContext context;
    private final HeapStorage storage;
    private final RootSet roots;
    private final CollectionEvents events;
    private final Generations generations;
    private final ContiguousSpace eden;
    private final ContiguousSpace old;
    private final BlockOffsetTable blockOffsetTable;
    private final TenuringPolicy tenuring;
    private final int pretenureWords;

    private boolean booting;
    /**
     * A full collection has left objects in Eden. Until Eden is emptied, allocation falls back to the old generation.
     */
    private boolean almostFull;

    SerialCollector(SerialConfiguration configuration, CollectorContext context) {
        this.context = context;
        storage = context.storage();
        roots = context.roots();
        events = context.events();
        generations = new Generations(configuration);
        eden = generations.eden;
        old = generations.old;
        blockOffsetTable = new BlockOffsetTable(storage, old.start);
        tenuring = new TenuringPolicy(configuration);
        pretenureWords = configuration.pretenureBytes() == 0
                ? Integer.MAX_VALUE
                : Math.max(1, ObjectLayout.toWords(configuration.pretenureBytes()));
        generations.commitUpTo(storage, old.start + BOOT_WORDS);
    }

    @Override
    public int allocate(int words, AllocationMode mode) {
        int ref = booting || isPretenured(words) ? 0 : eden.allocate(words);
        if (ref == 0 && (mode != AllocationMode.NORMAL || mayAllocateOld(words))) {
            ref = allocateOld(words, mode);
        }
        return ref;
    }

    private int allocateOld(int words, AllocationMode mode) {
        int reserveWords = mode == AllocationMode.UNLIMITED && !booting ? 0 : RESERVE_WORDS;
        if (words > storage.memory.length - reserveWords - old.top) {
            return 0;
        }
        int ref = 0;
        if (!booting) {
            ref = mode == AllocationMode.NORMAL ? old.allocate(words) : generations.expandAndAllocate(words);
        }
        if (ref == 0 && mode == AllocationMode.UNLIMITED) {
            ref = old.top;
            old.top += words;
        }
        return ref;
    }

    private boolean isPretenured(long words) {
        return words >= pretenureWords;
    }

    /** Whether an object that is not allocated in Eden may go to the old generation without a collection first. */
    private boolean mayAllocateOld(long words) {
        return almostFull || isPretenured(words) || words > eden.getCapacityWords();
    }

    @Override
    public Extent allocateBuffer(int words) {
        ContiguousSpace space = booting ? old : eden;
        int freeWords = booting
                ? storage.memory.length - RESERVE_WORDS - old.top
                : Math.min(eden.getFreeWords(), pretenureWords - 1);
        int start = space.top;
        space.top += Math.max(0, Math.min(words, freeWords));
        return new Extent(start, space.top);
    }

    @Override
    public void retireBuffer(Extent unused) {
        (booting ? old : eden).top = unused.start();
    }

    @Override
    public boolean satisfyFailedAllocation(long requiredWords, long preferredWords) {
        if (booting) {
            storage.ensureLength(old.top + preferredWords + BOOT_WORDS, 0);
            return true;
        }
        // The host array behind the heap grows on demand. If the object may go to the old generation, and that has
        // free space, growing the array is enough and nothing is collected.
        if (!mayAllocateOld(requiredWords) || preferredWords > old.getFreeWords()) {
            if (isPretenured(requiredWords) || !tryCollectMinor(GcCause.ALLOCATION_FAILURE)) {
                collectFull(GcCause.ALLOCATION_FAILURE);
            }
            if (!canAllocate(requiredWords, preferredWords)) {
                collectFull(GcCause.LAST_RESORT);
            }
        }
        if (!canAllocate(requiredWords, requiredWords)) {
            events.notifyOutOfMemory(ObjectLayout.toBytes(requiredWords));
            return false;
        }
        if (preferredWords > getEdenFreeFor(requiredWords)) {
            generations.commitUpTo(storage, Math.min(old.top + preferredWords, generations.getOldLimit()));
        }
        return true;
    }

    private int getEdenFreeFor(long objectWords) {
        return isPretenured(objectWords) ? 0 : eden.getFreeWords();
    }

    private boolean canAllocate(long objectWords, long totalWords) {
        return totalWords <= Math.max(getEdenFreeFor(objectWords), generations.getOldAvailable());
    }

    @Override
    public long getAvailableWords() {
        return (long) eden.getFreeWords() + Math.max(0, generations.getOldAvailable());
    }

    /** Runs a minor collection if promotion is likely to succeed. Returns false if a full collection must follow. */
    private boolean tryCollectMinor(GcCause cause) {
        if (!tenuring.isPromotionSafe(generations.getOldAvailable(), generations.getYoungUsed())) {
            return false;
        }
        CollectionEvents.Pause pause = events.beginPause(cause, true, getUsage());

        // Evacuate Eden and the from-space.
        int oldTopBefore = old.top;
        generations.commitUpTo(
                storage, old.top + (long) Math.min(generations.getYoungUsed(), generations.getOldAvailable()));
        MinorCollection collection =
                new MinorCollection(context, generations, blockOffsetTable, tenuring.getThreshold());
        int[] wordsByAge = collection.run();
        boolean failed = collection.hasPromotionFailed();
        int promotedWords = old.top - oldTopBefore;
        events.recordPromotion(promotedWords);

        // Free both at once, unless objects remain in them.
        if (!failed) {
            clearSpace(eden);
            clearSpace(generations.from);
            tenuring.recordPromotion(promotedWords);
            almostFull = false;
        }
        generations.swapSurvivors();

        // Adapt the threshold and the size of the young generation.
        CollectionReport.Tenuring survivors =
                tenuring.adjustThreshold(wordsByAge, generations.from.getCapacityWords(), failed);
        int displacement = failed || generations.from.getUsedWords() > 0 ? 0 : resizeEmptyYoung(oldTopBefore);
        collection.reportCopies(displacement);
        pause.end(getUsage(), survivors);
        return !failed;
    }

    /**
     * Resizes the empty young generation in proportion to the old one, which relocates every boot and old object.
     *
     * @param firstPromoted the address from which objects are reported to the observer as promoted instead of moved
     * @return the displacement in words
     */
    private int resizeEmptyYoung(int firstPromoted) {
        int youngSize =
                generations.resizePolicy.computeYoungSize(old.getCapacityWords(), generations.getYoungSize(), 0);
        int displacement = youngSize - generations.getYoungSize();
        if (displacement == 0) {
            return 0;
        }
        int start = generations.youngEnd;
        ObjectObserver observer = events.getObjectObserver();
        if (observer != null) {
            storage.forEachObject(
                    start, firstPromoted, ref -> observer.onMove(ref, ref + displacement, generations.getSpace(ref)));
        }
        RootVisitor relocation = ref -> ref == 0 ? 0 : ref + displacement;
        roots.visitStrong(relocation);
        roots.visitWeak(relocation);
        int[] source = storage.memory;
        IntConsumer relocateSlot = slot -> source[slot] = relocation.visit(source[slot]);
        storage.forEachObject(start, old.top, ref -> storage.forEachSlot(ref, relocateSlot));
        storage.reallocate((long) old.top + displacement + youngSize + RESERVE_WORDS);
        System.arraycopy(source, start, storage.memory, start + displacement, old.top - start);
        generations.layOutYoung(youngSize);
        old.shift(displacement);
        blockOffsetTable.reset(generations.youngEnd);
        return displacement;
    }

    private void clearSpace(ContiguousSpace space) {
        if (context.poisonsFreedMemory()) {
            storage.poison(space.start, space.top);
        }
        space.top = space.start;
    }

    @Override
    public void collectFull(GcCause cause) {
        if (booting) {
            return;
        }
        CollectionEvents.Pause pause = events.beginPause(cause, false, getUsage());
        int edenTop = eden.top;
        int oldTop = old.top;
        int oldUsed = old.getUsedWords();
        events.recordPromotion(FullCollection.run(context, generations, cause, pause));
        tenuring.recordPromotion(Math.max(0, old.getUsedWords() - oldUsed));
        almostFull = eden.getUsedWords() > 0;
        blockOffsetTable.reset(generations.youngEnd);
        if (context.poisonsFreedMemory()) {
            storage.poison(eden.top, Math.max(eden.top, Math.min(edenTop, eden.end)));
            storage.poison(generations.from.top, generations.from.end);
            storage.poison(old.top, Math.max(old.top, Math.min(oldTop, storage.memory.length)));
        }
        pause.end(getUsage(), null);
    }

    @Override
    public void collectForStress() {
        int number = events.getCollectionCount();
        if (number % STRESS_MINORS_PER_FULL == STRESS_MINORS_PER_FULL - 1 || !tryCollectMinor(GcCause.STRESS)) {
            collectFull(GcCause.STRESS);
        }
    }

    @Override
    public void startBoot() {
        booting = true;
    }

    @Override
    public void finishBoot() {
        booting = false;
        old.initialize(old.top, old.getCapacityWords());
    }

    @Override
    public HeapUsage getUsage() {
        return generations.getUsage();
    }

    @Override
    public SpaceDescriptor getSpace(int ref) {
        return booting ? SpaceDescriptor.BOOT : generations.getSpace(ref);
    }

    @Override
    public void forEachObject(IntConsumer action) {
        storage.forEachObject(generations.youngEnd, old.top, action);
        storage.forEachObject(generations.from.start, generations.from.top, action);
        storage.forEachObject(generations.to.start, generations.to.top, action);
        storage.forEachObject(eden.start, eden.top, action);
    }

    @Override
    public boolean requiresDirtyCard(int slot) {
        int ref = storage.memory[slot];
        return slot >= generations.youngEnd && ref != 0 && ref < generations.youngEnd;
    }
}
