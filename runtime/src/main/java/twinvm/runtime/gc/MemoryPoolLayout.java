package twinvm.runtime.gc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a collector appears in {@code java.lang.management}.
 *
 * @param pools the heap's pools, youngest first
 * @param minorCollectorName the bean that manages the pools of the young generation; null if there are no minor
 *     collections
 * @param fullCollectorName the bean that manages all of {@code pools}
 */
public record MemoryPoolLayout(List<Pool> pools, @Nullable String minorCollectorName, String fullCollectorName) {
    /** A pool that reports the space at {@code spaceIndex} in {@link twinvm.runtime.heap.HeapUsage#spaces}. */
    public record Pool(String name, int spaceIndex) {}
}
