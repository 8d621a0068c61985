package twinvm.runtime.heap;

import java.util.List;

/**
 * The occupancy of the heap, in bytes. The totals are those of {@code java.lang.Runtime}: they exclude the boot space
 * and a to-space.
 *
 * @param spaces youngest first, a from-space before its to-space, and the boot space last
 */
public record HeapUsage(long used, long capacity, long maximum, List<SpaceUsage> spaces) {
    public long computeFreeBytes() {
        return Math.max(0, capacity - used);
    }

    /** The bytes used in the spaces of {@code generation}; 0 if the heap has no such space. */
    public long sumUsedBytes(SpaceDescriptor.Generation generation) {
        return spaces.stream()
                .filter(usage -> usage.space().generation() == generation)
                .mapToLong(SpaceUsage::used)
                .sum();
    }

    public SpaceUsage getSpaceUsage(SpaceDescriptor space) {
        for (SpaceUsage usage : spaces) {
            if (usage.space().equals(space)) {
                return usage;
            }
        }
        throw new IllegalArgumentException("the heap has no space " + space);
    }
}
