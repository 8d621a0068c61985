package twinvm.runtime.heap;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The memory that a collector manages, with its card table and the shapes that make it parsable. The arrays are public
 * fields, because the collectors' inner loops read them directly.
 *
 * <p>A free chunk between objects starts with its negated size in words, where an object has its class id.
 */
public final class HeapStorage {
    /** Words below this are never used, so that no object has the address of null. */
    public static final int FIRST_ADDRESS = 128;

    /** A card covers 128 words: 512 bytes, as in HotSpot. */
    public static final int CARD_SHIFT = 7;

    public static final byte DIRTY = 1;

    /** Neither a class id nor an address, so that a dangling reference fails at its first use. */
    private static final int POISON = 0x7FFF_DEAD;

    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - (1 << 20);

    public int[] memory = new int[0];
    public byte[] cards = new byte[0];
    public Shape[] shapes = new Shape[1024];

    void registerShape(Shape shape) {
        if (shape.id >= shapes.length) {
            shapes = Arrays.copyOf(shapes, shape.id * 2);
        }
        shapes[shape.id] = shape;
    }

    public Shape getShape(int ref) {
        return shapes[memory[ref]];
    }

    public int getSizeInWords(int ref) {
        return getShape(ref).getSizeInWords(memory, ref);
    }

    public void storeReference(int address, int value) {
        memory[address] = value;
        cards[address >>> CARD_SHIFT] = DIRTY;
    }

    /** Grows the array to at least {@code minLength} words. It doubles, but not beyond {@code growthLimit}. */
    public void ensureLength(long minLength, long growthLimit) {
        if (minLength > memory.length) {
            int[] contents = memory;
            byte[] dirtyCards = cards;
            reallocate(Math.max(minLength, Math.min(growthLimit, contents.length * 2L)));
            System.arraycopy(contents, 0, memory, 0, contents.length);
            System.arraycopy(dirtyCards, 0, cards, 0, dirtyCards.length);
        }
    }

    /** Replaces the array with a zeroed one of {@code words} words, and the card table with a clean one. */
    public void reallocate(long words) {
        try {
            memory = new int[(int) Math.min(words, MAX_ARRAY_LENGTH)];
            cards = new byte[(memory.length >>> CARD_SHIFT) + 1];
        } catch (OutOfMemoryError e) {
            throw new HostMemoryException(ObjectLayout.toBytes(words), e);
        }
    }

    public void poison(int start, int end) {
        Arrays.fill(memory, start, end, POISON);
    }

    /** Visits the objects that lie in a range, skipping free chunks. */
    public void forEachObject(int start, int end, IntConsumer action) {
        int address = start;
        while (address < end) {
            if (memory[address] < 0) {
                address -= memory[address];
            } else {
                action.accept(address);
                address += getSizeInWords(address);
            }
        }
    }

    /** Visits the address of each reference in an object, its referent included. */
    public void forEachSlot(int ref, IntConsumer action) {
        Shape shape = getShape(ref);
        for (int offset : shape.strongOffsets) {
            action.accept(ref + offset);
        }
        if (shape.referenceFields != null) {
            action.accept(ref + shape.referenceFields.referentOffset());
        } else if (shape.kind == Shape.Kind.REFERENCE_ARRAY) {
            int end = ref + getSizeInWords(ref);
            for (int slot = ref + ObjectLayout.ARRAY_HEADER; slot < end; slot++) {
                action.accept(slot);
            }
        }
    }
}
