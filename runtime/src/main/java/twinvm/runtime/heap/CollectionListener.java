package twinvm.runtime.heap;

/** Receives the events of each collection. The heap is consistent and may be read, except during the phase events. */
@FunctionalInterface
public interface CollectionListener {
    default void onCollectionStart(int number, GcCause cause, boolean isMinor) {}

    default void onPhaseStart(int number, String phase) {}

    default void onPhaseEnd(int number, String phase, long nanos) {}

    void onCollectionEnd(CollectionReport report);

    /** The heap expanded, because a collection left no free chunk for an object of {@code objectBytes}. */
    default void onHeapExpanded(long capacityBytes, long objectBytes) {}

    /** No collection could free enough space for an object of {@code objectBytes}. */
    default void onOutOfMemory(long objectBytes) {}
}
