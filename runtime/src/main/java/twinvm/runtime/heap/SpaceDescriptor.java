package twinvm.runtime.heap;

/**
 * Describes one space of a collector, so that reports and pages can show it without knowing the collector.
 *
 * @param id a unique name in upper case, by which traces and message files refer to the space
 * @param title the name that reports print
 */
public record SpaceDescriptor(String id, String title, Generation generation, Policy policy) {
    /** Holds the objects allocated while the VM boots. Every collector has it, and it counts against no limit. */
    public static final SpaceDescriptor BOOT = new SpaceDescriptor("BOOT", "Boot", Generation.BOOT, Policy.CONTIGUOUS);

    /** The generation that a space belongs to. */
    public enum Generation {
        /** Collected by minor and full collections. */
        YOUNG,
        /** Collected by full collections only. */
        OLD,
        /** The collector is not generational. */
        NONE,
        /** The generation of {@link SpaceDescriptor#BOOT} alone. */
        BOOT
    }

    /** How a space manages its memory. */
    public enum Policy {
        /** Bump-pointer allocation: the objects are contiguous from the start of the space. */
        CONTIGUOUS,
        /** One of two contiguous spaces that alternate as from-space and to-space. */
        SEMISPACE,
        /** Objects never move, so free chunks lie between them. */
        FREE_LIST
    }

    @Override
    public String toString() {
        return id;
    }
}
