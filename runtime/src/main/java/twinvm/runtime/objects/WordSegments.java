package twinvm.runtime.objects;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Views words as a {@link MemorySegment}, through which the host copies bytes at any alignment with {@code memmove}. */
public final class WordSegments {
    /** A view has the byte order of {@link PackedBytes} only on a little-endian host. */
    public static final boolean IS_SUPPORTED = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

    private WordSegments() {}

    public static MemorySegment of(int[] words, long position, long length) {
        return MemorySegment.ofArray(words).asSlice(position, length);
    }

    /** Copies {@code source} to {@code target}, reversing the bytes of each element of 2, 4 or 8 {@code elementBytes}. */
    public static void copySwapping(MemorySegment source, MemorySegment target, int elementBytes) {
        ValueLayout element = switch (elementBytes) {
            case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
            default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
        MemorySegment.copy(
                source,
                element.withOrder(ByteOrder.LITTLE_ENDIAN),
                0,
                target,
                element.withOrder(ByteOrder.BIG_ENDIAN),
                0,
                source.byteSize() / elementBytes);
    }
}
