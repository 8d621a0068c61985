package twinvm.runtime.heap;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.Collector.AllocationMode;
import twinvm.runtime.heap.Collector.Extent;
import twinvm.runtime.trap.Leaf;
import twinvm.runtime.trap.OutOfLine;

/**
 * The guest heap: allocation, the write barrier, root registration and statistics. Objects are allocated by bumping a
 * pointer through a zeroed allocation buffer, which the {@link Collector} supplies. It is HotSpot's TLAB, except that
 * all guest threads share one, because they run on one host thread.
 *
 * <p>Objects move, and {@link #getMemory()} changes, only in {@link #satisfyFailedAllocation} and {@link #collectFull}.
 */
public final class Heap {
    /** Small enough to be still in the processor's cache when the objects are written. */
    private static final int BUFFER_WORDS = 4096;

    private final boolean stress;
    private final HeapStorage storage = new HeapStorage();
    private final RootSet roots = new RootSet();
    private final CollectionEvents events = new CollectionEvents();
    private final Collector collector;

    // The switch loop inlines allocation and the write barrier, so their fields are public. Only this class sets them.

    // Copies of the storage's array references, which save the interpreter one load.
    public int[] memory;
    public byte[] cards;

    // The free part of the allocation buffer.
    public int top;
    public int limit;

    public long allocatedObjectCount;

    /** The words allocated so far, counting all of the current buffer. */
    private long claimedWords;

    private long wordsAtRetry;
    private long preferredWordsAtRetry;
    /** The last retry had all the space that a collection can free, so another would fail too. */
    private boolean exhausted;

    private boolean retrying;
    private boolean reserveEnabled;
    private boolean booting;
    private @Nullable Runnable slowAllocationListener;
    private int hashState = 0x2545_F491;

    /**
     * Creates an empty heap.
     *
     * @param stress whether to collect at every allocation and poison freed memory, to expose missing roots
     * @param verify whether to check the whole heap before and after each collection
     */
    public Heap(Function<CollectorContext, Collector> collectorFactory, boolean stress, boolean verify) {
        this.stress = stress;
        collector = collectorFactory.apply(new CollectorContext(storage, roots, events, stress));
        memory = storage.memory;
        cards = storage.cards;
        // This listener is first, because a collection may replace the arrays and the other listeners read the heap.
        addListener(_ -> reloadArrays());
        if (verify) {
            addListener(new HeapVerifier(storage, roots, collector));
        }
    }

    public int[] getMemory() {
        return memory;
    }

    public void registerShape(Shape shape) {
        storage.registerShape(shape);
    }

    public void addRoots(RootSource source) {
        roots.strong.add(source);
    }

    public void addUnloadableRoots(UnloadableRoots source) {
        roots.unloadable.add(source);
    }

    /** Adds roots that keep nothing alive. Their visitor returns 0 for an unreachable object. */
    public void addWeakRoots(RootSource source) {
        roots.weak.add(source);
    }

    /** Returns a zeroed instance, or throws {@link AllocationFailure}. */
    public int allocate(Shape shape) {
        int ref = top;
        int words = shape.words;
        if (words > limit - ref) {
            return SlowPath.allocate(this, shape, 0);
        }
        top = ref + words;
        allocatedObjectCount++;
        memory[ref] = shape.id;
        return ref;
    }

    /** Returns a zeroed array, or throws {@link AllocationFailure}. {@code length} must not be negative. */
    public int allocateArray(Shape shape, int length) {
        int ref = top;
        long end = ref + shape.computeArrayWords(length);
        if (end > limit) {
            return SlowPath.allocate(this, shape, length);
        }
        top = (int) end;
        allocatedObjectCount++;
        memory[ref] = shape.id;
        memory[ref + ObjectLayout.LENGTH] = length;
        return ref;
    }

    private int allocateOutsideBuffer(Shape shape, int length) {
        long words = shape.isArray() ? shape.computeArrayWords(length) : shape.words;
        retireBuffer();
        AllocationMode mode = getAllocationMode();
        boolean rejected = words > memory.length || (stress && mode == AllocationMode.NORMAL);
        int ref = rejected ? 0 : collector.allocate((int) words, mode);
        if (ref == 0) {
            throw new AllocationFailure(words);
        }
        Words.fill(memory, ref, ref + (int) words, 0);
        memory[ref] = shape.id;
        if (shape.isArray()) {
            memory[ref + ObjectLayout.LENGTH] = length;
        }
        allocatedObjectCount++;
        claimedWords += words;
        if (slowAllocationListener != null) {
            slowAllocationListener.run();
        }
        if (events.objectObserver != null) {
            events.objectObserver.onAllocate(ref, shape, collector.getSpace(ref));
        } else if (booting || !stress) {
            refillBuffer();
        }
        return ref;
    }

    private AllocationMode getAllocationMode() {
        if (booting || reserveEnabled) {
            return AllocationMode.UNLIMITED;
        }
        return retrying ? AllocationMode.RETRY : AllocationMode.NORMAL;
    }

    private void refillBuffer() {
        Extent buffer = collector.allocateBuffer(BUFFER_WORDS);
        top = buffer.start();
        limit = buffer.end();
        claimedWords += limit - top;
        Words.fill(memory, top, limit, 0);
    }

    private void retireBuffer() {
        if (top < limit) {
            collector.retireBuffer(new Extent(top, limit));
            claimedWords -= limit - top;
        }
        top = 0;
        limit = 0;
    }

    /** The write barrier: stores the reference {@code value} at {@code address} and dirties its card. */
    @Leaf
    public void storeReference(int[] memory, int address, int value) {
        memory[address] = value;
        cards[address >>> HeapStorage.CARD_SHIFT] = HeapStorage.DIRTY;
    }

    /**
     * The write barrier for a bulk copy of references: dirties the cards of {@code words} words from {@code address}.
     */
    public void markCards(int address, int words) {
        if (words > 0) {
            int last = (address + words - 1) >>> HeapStorage.CARD_SHIFT;
            Arrays.fill(cards, address >>> HeapStorage.CARD_SHIFT, last + 1, HeapStorage.DIRTY);
        }
    }

    /**
     * Collects or expands the heap so that the instruction that threw {@code failure} can be retried. One instruction
     * may allocate many objects, so each retry asks for twice the words that the previous attempt allocated.
     *
     * @param attempt the number of retries of this instruction that have failed
     * @return false if the guest is out of memory
     */
    public boolean satisfyFailedAllocation(AllocationFailure failure, int attempt) {
        retireBuffer();
        long usedWords = attempt == 0 ? 0 : claimedWords - wordsAtRetry;
        long totalWords = usedWords + failure.getRequestedWords();
        long preferredWords = attempt == 0 ? totalWords : 2 * Math.max(totalWords, preferredWordsAtRetry);
        boolean stressed = stress && attempt == 0 && getAllocationMode() == AllocationMode.NORMAL;
        if (stressed) {
            collector.collectForStress();
            retrying = true;
        } else {
            retrying = !(attempt > 0 && exhausted)
                    && collector.satisfyFailedAllocation(failure.getRequestedWords(), preferredWords)
                    && (booting || totalWords <= collector.getAvailableWords());
        }
        exhausted = !stressed && !booting && preferredWords > collector.getAvailableWords();
        wordsAtRetry = claimedWords;
        preferredWordsAtRetry = stressed ? 0 : preferredWords;
        reloadArrays();
        return retrying;
    }

    /** Ends the retries that {@link #satisfyFailedAllocation} began. */
    public void finishRetry() {
        retrying = false;
    }

    /** Collects the whole heap, as {@code System.gc()} does. */
    public void collectFull() {
        collectFull(GcCause.SYSTEM_GC);
    }

    public void collectFull(GcCause cause) {
        retireBuffer();
        collector.collectFull(cause);
        reloadArrays();
    }

    private void reloadArrays() {
        memory = storage.memory;
        cards = storage.cards;
    }

    /** Lets allocation exceed the limit by {@link Collector#RESERVE_WORDS}, for an {@code OutOfMemoryError}. */
    public void setReserveEnabled(boolean enabled) {
        reserveEnabled = enabled;
    }

    /** Call on an empty heap. Until {@link #finishBoot}, objects go to the boot space and nothing is collected. */
    public void startBoot() {
        booting = true;
        collector.startBoot();
        reloadArrays();
    }

    /** Closes the boot space, so that limits and logs start from an empty heap. Call between instructions. */
    public void finishBoot() {
        retireBuffer();
        booting = false;
        collector.finishBoot();
        reloadArrays();
    }

    /** Sets the policy of later collections, except those whose cause clears all soft references. */
    public void setSoftReferencePolicy(SoftReferencePolicy policy) {
        roots.softReferencePolicy = policy;
    }

    /** Sets an action for each slow-path allocation, which is where HotSpot checks its usage thresholds. */
    public void setSlowAllocationListener(@Nullable Runnable listener) {
        slowAllocationListener = listener;
    }

    public boolean hasPendingReferences() {
        return roots.pendingReferences.ref != 0;
    }

    /** Removes and returns the pending list: cleared references, linked through their {@code discovered} fields. */
    public int takePendingReferences() {
        int first = roots.pendingReferences.ref;
        roots.pendingReferences.ref = 0;
        return first;
    }

    /** If the object's shape is finalizable, {@link #takeFinalizable} returns it once it is unreachable. */
    public void registerFinalizer(int ref) {
        if (getShape(ref).isFinalizable()) {
            roots.finalizers.register(ref);
        }
    }

    public int getPendingFinalizerCount() {
        return roots.finalizers.getPendingCount();
    }

    /** Removes and returns an object that is pending finalization, or 0. */
    public int takeFinalizable() {
        return roots.finalizers.takePending();
    }

    public Shape getShape(int ref) {
        return storage.getShape(ref);
    }

    /** The object's size in words, header included. */
    public int getSizeInWords(int ref) {
        return storage.getSizeInWords(ref);
    }

    public SpaceDescriptor getSpace(int ref) {
        return collector.getSpace(ref);
    }

    /** The identity hash code, taken on first use from a xorshift sequence that is the same in every run. */
    public int getIdentityHash(int ref) {
        while (memory[ref + ObjectLayout.MARK] >>> ObjectLayout.HASH_SHIFT == 0) {
            hashState ^= hashState << 13;
            hashState ^= hashState >>> 17;
            hashState ^= hashState << 5;
            memory[ref + ObjectLayout.MARK] |= hashState << ObjectLayout.HASH_SHIFT;
        }
        return memory[ref + ObjectLayout.MARK] >>> ObjectLayout.HASH_SHIFT;
    }

    public long getAllocatedObjectCount() {
        return allocatedObjectCount;
    }

    public long getAllocatedBytes() {
        return ObjectLayout.toBytes(claimedWords - (limit - top));
    }

    public int getMinorCollectionCount() {
        return events.minorCount;
    }

    public int getFullCollectionCount() {
        return events.fullCount;
    }

    /** The bytes that minor and full collections have moved from the young generation to the old one. */
    public long getPromotedBytes() {
        return ObjectLayout.toBytes(events.promotedWords);
    }

    /** The bytes in use after the last collection, or 0 before the first. A minor one counts all old objects as live. */
    public long getLiveBytes() {
        return events.liveBytes;
    }

    /** The host time spent in collections so far. */
    public long getCollectionNanos() {
        return events.collectionNanos;
    }

    public HeapUsage getUsage() {
        retireBuffer();
        return collector.getUsage();
    }

    /** The collector's spaces in address order, except that the boot space is last. */
    public List<SpaceDescriptor> getSpaces() {
        return getUsage().spaces().stream()
                .sorted(Comparator.comparing((SpaceUsage usage) -> usage.space().equals(SpaceDescriptor.BOOT))
                        .thenComparingInt(SpaceUsage::address))
                .map(SpaceUsage::space)
                .toList();
    }

    public void addListener(CollectionListener listener) {
        events.listeners.add(listener);
    }

    /** Sets or removes the observer of single objects. While there is one, every allocation takes the slow path. */
    public void setObjectObserver(@Nullable ObjectObserver observer) {
        retireBuffer();
        events.objectObserver = observer;
    }

    /** Visits every object, including unreachable ones that have not been reclaimed. */
    public void forEachObject(IntConsumer action) {
        retireBuffer();
        collector.forEachObject(action);
    }

    /** Visits the address of each word of an object that holds a reference. */
    public void forEachReferenceSlot(int ref, IntConsumer action) {
        storage.forEachSlot(ref, action);
    }

    /** Visits each strong root, null ones included, with its holder. */
    public void forEachRoot(ObjIntConsumer<Object> action) {
        roots.visitStrong(RootSet.newReadOnlyVisitor(action));
    }

    /** Visits the strong roots that class unloading cannot remove. */
    void forEachUnconditionalRoot(ObjIntConsumer<Object> action) {
        roots.visitUnconditional(RootSet.newReadOnlyVisitor(action));
    }

    /** Checks the whole heap, and throws {@link IllegalStateException} if an invariant is violated. */
    public void verify() {
        retireBuffer();
        new HeapVerifier(storage, roots, collector).verify("on request");
    }

    /** Keeps the slow path out of the compiled code of {@link #allocate}; see {@link OutOfLine}. */
    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static int allocate(Heap heap, Shape shape, int length) {
            return heap.allocateOutsideBuffer(shape, length);
        }
    }
}
