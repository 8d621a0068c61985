package twinvm.runtime.gc.serial;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.gc.IntStack;
import twinvm.runtime.gc.ReferenceProcessor;
import twinvm.runtime.gc.TransitiveClosure;
import twinvm.runtime.heap.CollectorContext;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.RootSet;
import twinvm.runtime.heap.Shape;

/**
 * One copying collection of the young generation, by Cheney's algorithm: the copies themselves are the queue of
 * unscanned objects. Dead objects are never read, so the cost is proportional to the live young data and the dirty
 * cards.
 *
 * <p>The class id of a copied object is overwritten with a forwarding pointer: its negated new address. An object that
 * fits neither the to-space nor the old generation is not moved. That is a promotion failure, and a full collection
 * must follow.
 */
final class MinorCollection implements TransitiveClosure {
    private final HeapStorage storage;
    private final RootSet roots;
    private final Generations generations;
    private final BlockOffsetTable blockOffsetTable;
    private final @Nullable ObjectObserver observer;
    private final int[] memory;
    private final Shape[] shapes;
    private final ContiguousSpace to;
    private final ContiguousSpace old;
    private final int youngEnd;
    private final int threshold;
    private final ReferenceProcessor referenceProcessor;
    private final int[] wordsByAge = new int[ObjectLayout.MAX_AGE + 1];

    /** The objects whose promotion failed, and the unscanned ones among them. */
    private final BitSet retained = new BitSet();

    private final IntStack unscannedRetained = new IntStack();

    /** For the observer, which needs final addresses. */
    private final List<Copy> copies = new ArrayList<>();

    private record Copy(int source, int target, int age) {}

    // Cheney's scan pointers: the first unscanned copy in the to-space and in the old generation.
    private int nextSurvivor;
    private int nextPromoted;

    /** The array must extend beyond {@code old.top} by the words that can be promoted. */
    MinorCollection(
            CollectorContext context, Generations generations, BlockOffsetTable blockOffsetTable, int threshold) {
        this.generations = generations;
        this.blockOffsetTable = blockOffsetTable;
        this.threshold = threshold;
        storage = context.storage();
        roots = context.roots();
        observer = context.events().getObjectObserver();
        memory = storage.memory;
        referenceProcessor = new ReferenceProcessor(memory, roots.softReferencePolicy);
        shapes = storage.shapes;
        to = generations.to;
        old = generations.old;
        youngEnd = generations.youngEnd;
        nextSurvivor = to.start;
        nextPromoted = old.top;
    }

    /**
     * Evacuates the live objects of Eden and the from-space. Returns the age table: the words in the to-space, by age.
     */
    int[] run() {
        int oldTop = old.top;
        roots.visitStrong(this); // Copy the objects that the roots refer to,
        scanDirtyCards(oldTop); // those that old objects refer to,
        drain(); // and all that is reachable from the copies.
        referenceProcessor.process(storage, roots, this);
        if (observer != null || hasPromotionFailed()) {
            sweepSpace(generations.eden);
            sweepSpace(generations.from);
        }
        return wordsByAge;
    }

    boolean hasPromotionFailed() {
        return !retained.isEmpty();
    }

    /** Returns the object's new address: its forwarding pointer, or else the address of a new copy. */
    @Override
    public int visit(int ref) {
        if (!isInCollectionSet(ref)) {
            return ref;
        }
        int classId = memory[ref];
        return classId < 0 ? -classId : copyObject(ref, shapes[classId].getSizeInWords(memory, ref));
    }

    @Override
    public int getOldStart() {
        return youngEnd;
    }

    private boolean isInCollectionSet(int ref) {
        return ref != 0 && ref < youngEnd && !to.contains(ref);
    }

    @Override
    public int getSurvivorAddress(int ref) {
        return isInCollectionSet(ref) && !retained.get(ref) ? Math.max(0, -memory[ref]) : ref;
    }

    /**
     * Copies an object to the to-space, or promotes it if its age has reached the threshold or the to-space is full.
     */
    private int copyObject(int ref, int words) {
        int age = ObjectLayout.getAge(memory, ref);
        int copy = age < threshold ? to.allocate(words) : 0;
        if (copy != 0) {
            int newAge = Math.min(age + 1, ObjectLayout.MAX_AGE);
            memory[ref + ObjectLayout.MARK] += (newAge - age) << ObjectLayout.AGE_SHIFT;
            wordsByAge[newAge] += words;
        } else {
            copy = generations.expandAndAllocate(words);
            if (copy == 0) {
                return handlePromotionFailure(ref);
            }
        }
        System.arraycopy(memory, ref, memory, copy, words);
        memory[ref] = -copy;
        if (observer != null) {
            copies.add(new Copy(ref, copy, age));
        }
        return copy;
    }

    /** Leaves the object in place. Free space only shrinks during a collection, so later visits of it fail too. */
    private int handlePromotionFailure(int ref) {
        if (!retained.get(ref)) {
            retained.set(ref);
            unscannedRetained.push(ref);
        }
        return ref;
    }

    private void scanDirtyCards(int oldTop) {
        int end = ((oldTop - 1) >>> HeapStorage.CARD_SHIFT) + 1;
        int card = blockOffsetTable.findNextDirtyCard(youngEnd >>> HeapStorage.CARD_SHIFT, end);
        while (card < end) {
            storage.cards[card] = 0;
            int cardStart = card << HeapStorage.CARD_SHIFT;
            int cardEnd = Math.min(oldTop, (card + 1) << HeapStorage.CARD_SHIFT);
            for (int ref = blockOffsetTable.findFirstObject(card); ref < cardEnd; ref += storage.getSizeInWords(ref)) {
                scanObjectInCard(ref, cardStart, cardEnd);
            }
            card = blockOffsetTable.findNextDirtyCard(card + 1, end);
        }
    }

    /** Scans an old object, or the part of an array that lies in a card. As in HotSpot, a referent is strong here. */
    private void scanObjectInCard(int ref, int cardStart, int cardEnd) {
        Shape shape = shapes[memory[ref]];
        updateFields(ref, shape);
        if (shape.kind == Shape.Kind.REFERENCE_ARRAY) {
            int end = ref + shape.getSizeInWords(memory, ref);
            updateRange(Math.max(cardStart, ref + ObjectLayout.ARRAY_HEADER), Math.min(cardEnd, end));
        } else if (shape.referenceFields != null) {
            updateSlot(ref + shape.referenceFields.referentOffset());
        }
    }

    @Override
    public void drain() {
        while (true) {
            if (nextSurvivor < to.top) {
                nextSurvivor += scanObject(nextSurvivor);
            } else if (nextPromoted < old.top) {
                nextPromoted += scanObject(nextPromoted);
            } else if (!unscannedRetained.isEmpty()) {
                scanObject(unscannedRetained.pop());
            } else {
                return;
            }
        }
    }

    /** Evacuates the objects that a copied object refers to, and returns its size in words. */
    private int scanObject(int ref) {
        Shape shape = shapes[memory[ref]];
        int words = shape.getSizeInWords(memory, ref);
        updateFields(ref, shape);
        if (shape.kind == Shape.Kind.REFERENCE_ARRAY) {
            updateRange(ref + ObjectLayout.ARRAY_HEADER, ref + words);
        } else if (shape.referenceFields != null && !referenceProcessor.discover(ref, shape.referenceFields)) {
            updateSlot(ref + shape.referenceFields.referentOffset());
        }
        return words;
    }

    private void updateFields(int ref, Shape shape) {
        for (int offset : shape.strongOffsets) {
            updateSlot(ref + offset);
        }
    }

    private void updateRange(int start, int end) {
        for (int slot = start; slot < end; slot++) {
            updateSlot(slot);
        }
    }

    /** Evacuates the object in {@code slot}, and dirties the card if an old-to-young reference remains. */
    private void updateSlot(int slot) {
        int ref = memory[slot];
        if (ref != 0 && ref < youngEnd) {
            int copy = visit(ref);
            memory[slot] = copy;
            if (slot >= youngEnd && copy < youngEnd) {
                storage.cards[slot >>> HeapStorage.CARD_SHIFT] = HeapStorage.DIRTY;
            }
        }
    }

    /** Reports the dead objects of a space, and turns all but its retained objects into free chunks. */
    private void sweepSpace(ContiguousSpace space) {
        int ref = space.start;
        while (ref < space.top) {
            int survivor = getSurvivorAddress(ref);
            int words = storage.getSizeInWords(survivor == 0 ? ref : survivor);
            if (survivor == 0 && observer != null) {
                observer.onReclaim(ref);
            }
            if (survivor != ref) {
                memory[ref] = -words;
            }
            ref += words;
        }
    }

    /** Reports each copy to the observer. The old generation has since moved by {@code oldDisplacement} words. */
    void reportCopies(int oldDisplacement) {
        if (observer == null) {
            return;
        }
        for (Copy copy : copies) {
            if (copy.target() < youngEnd) {
                observer.onMove(copy.source(), copy.target(), to.descriptor);
            } else {
                PromotionReason reason =
                        copy.age() < threshold ? PromotionReason.SURVIVOR_OVERFLOW : PromotionReason.AGE;
                observer.onPromote(copy.source(), copy.target() + oldDisplacement, reason);
            }
        }
    }
}
