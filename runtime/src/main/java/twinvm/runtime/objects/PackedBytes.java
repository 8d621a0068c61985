package twinvm.runtime.objects;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Words;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.trap.GuestFault;

/**
 * A little-endian byte view of an array of words, which is how the heap packs small array elements. A <em>position</em>
 * is a byte offset from the start of the words.
 */
public final class PackedBytes {
    /** From this length on, a transfer to or from a host {@code byte[]} is worth creating a buffer for. */
    private static final int MIN_BUFFER_BYTES = 40;

    /** The same for a misaligned copy and a {@link MemorySegment}. */
    private static final int MIN_SEGMENT_WORDS = 64;

    private PackedBytes() {}

    /** The position of an array's first element. */
    public static long getElementsPosition(int array) {
        return ObjectLayout.toBytes(array + ObjectLayout.ARRAY_HEADER);
    }

    /** Throws the guest's exception unless the array has all of these elements. */
    public static void checkRange(int[] memory, int array, int offset, int length) {
        int available = ArrayOps.getLength(memory, array);
        if (offset < 0 || length < 0 || length > available - offset) {
            throw new GuestFault(
                    ArrayIndexOutOfBoundsException.class,
                    "Array region " + offset + ".." + ((long) offset + length) + " out of bounds for length "
                            + available);
        }
    }

    /** Copies part of a guest {@code byte[]} to the host. */
    public static byte[] read(int[] memory, int array, int offset, int length) {
        checkRange(memory, array, offset, length);
        return readAt(memory, getElementsPosition(array) + offset, length);
    }

    /** Copies host bytes into a guest {@code byte[]}. */
    public static void write(int[] memory, int array, int offset, byte[] source, int from, int length) {
        checkRange(memory, array, offset, length);
        writeAt(memory, getElementsPosition(array) + offset, source, from, length);
    }

    public static byte[] readAt(int[] words, long position, int length) {
        byte[] bytes = new byte[length];
        readAt(words, position, bytes, 0, length);
        return bytes;
    }

    public static void readAt(int[] words, long position, byte[] target, int to, int length) {
        int index = 0;
        while (index < length) {
            if (length - index >= MIN_BUFFER_BYTES && (position + index & 3) == 0) {
                IntBuffer view = asWords(target, to + index, length - index);
                view.put(words, (int) (position + index >> 2), view.capacity());
                index += view.capacity() * Integer.BYTES;
            } else {
                target[to + index] = getByte(words, position + index);
                index++;
            }
        }
    }

    public static void writeAt(int[] words, long position, byte[] source, int from, int length) {
        int index = 0;
        while (index < length) {
            if (length - index >= MIN_BUFFER_BYTES && (position + index & 3) == 0) {
                IntBuffer view = asWords(source, from + index, length - index);
                view.get(words, (int) (position + index >> 2), view.capacity());
                index += view.capacity() * Integer.BYTES;
            } else {
                putByte(words, position + index, source[from + index]);
                index++;
            }
        }
    }

    private static IntBuffer asWords(byte[] bytes, int from, int length) {
        return ByteBuffer.wrap(bytes, from, length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
    }

    public static byte getByte(int[] words, long position) {
        return (byte) (words[(int) (position >> 2)] >> ((int) position << 3));
    }

    public static void putByte(int[] words, long position, int value) {
        int word = (int) (position >> 2);
        int shift = (int) position << 3;
        words[word] = (words[word] & ~(0xFF << shift)) | (value & 0xFF) << shift;
    }

    /** The four bytes at any position. */
    public static int getInt(int[] words, long position) {
        int word = (int) (position >> 2);
        int shift = ((int) position & 3) << 3;
        return shift == 0 ? words[word] : words[word] >>> shift | words[word + 1] << -shift;
    }

    /** The 1, 2, 4 or 8 bytes at any position, sign-extended. */
    public static long get(int[] words, long position, int size) {
        return switch (size) {
            case Byte.BYTES -> getByte(words, position);
            case Short.BYTES -> (getByte(words, position) & 0xFF) | getByte(words, position + 1) << 8;
            case Integer.BYTES -> getInt(words, position);
            default -> (getInt(words, position) & 0xFFFF_FFFFL) | (long) getInt(words, position + 4) << 32;
        };
    }

    /** Stores the low 0 to 4, or 8, bytes of {@code value} at any position. */
    public static void put(int[] words, long position, int size, long value) {
        if (size >= Integer.BYTES && (position & 3) == 0) {
            for (int i = 0; i < size; i += Integer.BYTES) {
                words[(int) ((position + i) >> 2)] = (int) (value >> (i << 3));
            }
            return;
        }
        for (int i = 0; i < size; i++) {
            putByte(words, position + i, (int) (value >> (i << 3)));
        }
    }

    /** Sets {@code length} bytes to the low byte of {@code value}. */
    public static void fill(int[] words, long position, long length, int value) {
        int pattern = (value & 0xFF) * 0x0101_0101;
        int head = (int) Math.min(length, -position & 3);
        int firstWord = (int) ((position + head) >> 2);
        int wordCount = (int) ((length - head) >> 2);
        put(words, position, head, pattern);
        Words.fill(words, firstWord, firstWord + wordCount, pattern);
        put(words, position + head + ObjectLayout.toBytes(wordCount), (int) ((length - head) & 3), pattern);
    }

    /** Copies as if through a buffer, so the ranges may overlap. The middle of the range moves a word at a time. */
    public static void copy(int[] source, long from, int[] target, long to, long length) {
        int head = (int) Math.min(length, -to & 3);
        int words = (int) ((length - head) >> 2);
        long tail = head + ObjectLayout.toBytes(words);
        // The unaligned ends are read first and written last, so copying the middle cannot overwrite them.
        int first = getPartialWord(source, from, head);
        int last = getPartialWord(source, from + tail, (int) (length - tail));
        if (words > 0) {
            copyWords(source, from + head, target, (int) ((to + head) >> 2), words);
        }
        putPartialWord(target, to, head, first);
        putPartialWord(target, to + tail, (int) (length - tail), last);
    }

    /** Returns 0 to 3 bytes in the low end of an int whose other bits are undefined. */
    private static int getPartialWord(int[] words, long position, int count) {
        int offset = (int) position & 3;
        if (offset + count > Integer.BYTES) {
            return getInt(words, position);
        }
        return count == 0 ? 0 : words[(int) (position >> 2)] >>> (offset << 3);
    }

    /** Stores the low 0 to 3 bytes of {@code value}, which must not cross a word boundary. */
    private static void putPartialWord(int[] words, long position, int count, int value) {
        if (count > 0) {
            int word = (int) (position >> 2);
            int shift = (int) position << 3;
            int mask = ((1 << (count << 3)) - 1) << shift;
            words[word] = words[word] & ~mask | value << shift & mask;
        }
    }

    private static void copyWords(int[] source, long from, int[] target, int toWord, int words) {
        int fromWord = (int) (from >> 2);
        int shift = ((int) from & 3) << 3;
        if (shift == 0) {
            System.arraycopy(source, fromWord, target, toWord, words);
        } else if (words >= MIN_SEGMENT_WORDS && WordSegments.IS_SUPPORTED) {
            MemorySegment.copy(
                    MemorySegment.ofArray(source),
                    from,
                    MemorySegment.ofArray(target),
                    ObjectLayout.toBytes(toWord),
                    ObjectLayout.toBytes(words));
        } else if (fromWord >= toWord) {
            for (int i = 0; i < words; i++) {
                target[toWord + i] = source[fromWord + i] >>> shift | source[fromWord + i + 1] << -shift;
            }
        } else {
            for (int i = words - 1; i >= 0; i--) {
                target[toWord + i] = source[fromWord + i] >>> shift | source[fromWord + i + 1] << -shift;
            }
        }
    }
}
