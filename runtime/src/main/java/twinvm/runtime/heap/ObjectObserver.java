package twinvm.runtime.heap;

/**
 * Receives the events of individual objects. They are computed only while an observer is set.
 *
 * <p>Within a collection, the {@code ref} of {@link #onReclaim} and the {@code from} of a move are addresses from
 * before the collection, and one object's {@code to} may be another's {@code from}: apply the moves together, in {@link
 * CollectionListener#onCollectionEnd}. The heap may be read during {@link #onAllocate} only.
 */
public interface ObjectObserver {
    /** The object has its header, and its fields are zero. */
    default void onAllocate(int ref, Shape shape, SpaceDescriptor space) {}

    /** The object was copied or compacted within its generation. */
    default void onMove(int from, int to, SpaceDescriptor space) {}

    default void onPromote(int from, int to, PromotionReason reason) {}

    default void onReclaim(int ref) {}
}
