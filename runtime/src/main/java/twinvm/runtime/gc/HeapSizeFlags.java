package twinvm.runtime.gc;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.flags.Flag;

/** Parses the flags whose value is the size of a heap or of a part of one. */
public final class HeapSizeFlags {
    /** A reference is an {@code int}, and a collection needs space beyond the end of the heap. */
    public static final long MAX_HEAP_BYTES = 4L << 30;

    private HeapSizeFlags() {}

    /**
     * Returns the value of {@code flag}, from {@code minBytes} to {@link #MAX_HEAP_BYTES}, or {@code defaultBytes} if
     * it is null.
     */
    public static long parseSize(@Nullable Flag flag, long minBytes, long defaultBytes) {
        return flag == null ? defaultBytes : flag.parseBytes(minBytes, MAX_HEAP_BYTES);
    }
}
