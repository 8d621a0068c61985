package twinvm.runtime.gc.serial;

import java.util.Arrays;
import twinvm.runtime.heap.HeapStorage;

/**
 * Finds the dirty cards of the old generation, and the object that covers the first word of each. A card starts at an arbitrary word,
 * so without this table finding that object would mean walking the whole generation.
 */
final class BlockOffsetTable {
    private static final int CARD_WORDS = 1 << HeapStorage.CARD_SHIFT;

    private final HeapStorage storage;
    private final byte[] cleanCards = new byte[4096];
    private int[] firstObjects = new int[0];
    /** The objects below this address are in the table. The rest are added when a card among them is dirty. */
    private int indexedEnd;

    BlockOffsetTable(HeapStorage storage, int start) {
        this.storage = storage;
        indexedEnd = start;
    }

    /** Invalidates the table, because the objects from {@code start} on have moved. */
    void reset(int start) {
        indexedEnd = start;
    }

    /** The first dirty card from {@code card} on, or {@code end}. Clean cards are skipped in bulk. */
    int findNextDirtyCard(int card, int end) {
        for (int from = card; from < end; from += cleanCards.length) {
            int count = Math.min(cleanCards.length, end - from);
            int found = Arrays.mismatch(storage.cards, from, from + count, cleanCards, 0, count);
            if (found >= 0) {
                return from + found;
            }
        }
        return end;
    }

    /** The object that covers the first word of a card. */
    int findFirstObject(int card) {
        if (firstObjects.length < storage.cards.length) {
            firstObjects = Arrays.copyOf(firstObjects, storage.cards.length);
        }
        while (indexedEnd <= card << HeapStorage.CARD_SHIFT) {
            int ref = indexedEnd;
            indexedEnd += storage.getSizeInWords(ref);
            int lastCovered = (indexedEnd - 1) >>> HeapStorage.CARD_SHIFT;
            for (int covered = (ref + CARD_WORDS - 1) >>> HeapStorage.CARD_SHIFT; covered <= lastCovered; covered++) {
                firstObjects[covered] = ref;
            }
        }
        return firstObjects[card];
    }
}
