package twinvm.runtime.heap;

/**
 * The occupancy of one space, in bytes.
 *
 * @param address the start of the space, as a word index
 * @param capacity the current size of the space
 * @param maximum the size to which it may expand
 */
public record SpaceUsage(SpaceDescriptor space, int address, long used, long capacity, long maximum) {}
