package twinvm.runtime.heap;

/** The reason for a collection. */
public enum GcCause {
    ALLOCATION_FAILURE("Allocation Failure"),
    /** The last collection before an {@code OutOfMemoryError}, which clears soft references. */
    LAST_RESORT("Allocation Failure"),
    SYSTEM_GC("System.gc()"),
    METADATA_THRESHOLD("Metadata GC Threshold"),
    METADATA_LAST_RESORT("Metadata GC Clear Soft References"),
    STRESS("Stress");

    private final String title;

    GcCause(String title) {
        this.title = title;
    }

    /** The cause as HotSpot's log spells it. */
    public String getTitle() {
        return title;
    }

    public boolean clearsSoftReferences() {
        return this == LAST_RESORT || this == METADATA_LAST_RESORT;
    }
}
