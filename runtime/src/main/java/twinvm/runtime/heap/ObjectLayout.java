package twinvm.runtime.heap;

/**
 * The layout of an object, in 32-bit words.
 *
 * <pre>
 * instance  | class id | mark | fields ...            |
 * array     | class id | mark | length | elements ... |
 *
 * mark      | identity hash (27 bits) | age (4) | locked (1) |
 * </pre>
 *
 * A field takes one word, or two (low word first) for a long or double. Array elements are packed little-endian.
 */
public final class ObjectLayout {
    public static final int CLASS_ID = 0;
    public static final int MARK = 1;
    public static final int OBJECT_HEADER = 2;
    public static final int LENGTH = 2;
    public static final int ARRAY_HEADER = 3;
    public static final int WORD_BYTES = 4;

    /** The bit of the mark word that monitors own. Collectors preserve it. */
    public static final int LOCKED = 1;

    /** The maximum age that the mark word can hold. */
    public static final int MAX_AGE = 15;

    public static final int AGE_SHIFT = 1;
    static final int HASH_SHIFT = 5;

    private ObjectLayout() {}

    public static int getClassId(int[] memory, int ref) {
        return memory[ref + CLASS_ID];
    }

    public static int getLength(int[] memory, int array) {
        return memory[array + LENGTH];
    }

    /** The number of minor collections that the object has survived in the young generation. */
    public static int getAge(int[] memory, int ref) {
        return (memory[ref + MARK] >>> AGE_SHIFT) & MAX_AGE;
    }

    public static long toBytes(long words) {
        return words * WORD_BYTES;
    }

    public static int toWords(long bytes) {
        return (int) (bytes / WORD_BYTES);
    }
}
