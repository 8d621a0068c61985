package twinvm.runtime.heap;

/**
 * The state that a {@link Heap} shares with its {@link Collector}.
 *
 * @param poisonsFreedMemory whether reclaimed words are overwritten, so that a dangling reference fails at its first
 *     use
 */
public record CollectorContext(
        HeapStorage storage, RootSet roots, CollectionEvents events, boolean poisonsFreedMemory) {}
