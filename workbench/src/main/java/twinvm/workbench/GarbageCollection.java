package twinvm.workbench;

import java.util.List;

/**
 * One collection of the guest heap. Sizes are in bytes.
 *
 * @param minor whether it collected only the young generation
 * @param allocated what the program had allocated by then
 * @param oldAfter the part of {@code usedAfter} that is in the old generation
 * @param survivorsByAge after a minor collection, the survivor space's contents indexed by age; otherwise empty
 * @param tenuringThreshold after a minor collection, the age at which the next one promotes; otherwise 0
 */
public record GarbageCollection(
        boolean minor,
        long allocated,
        long usedBefore,
        long usedAfter,
        long oldAfter,
        long capacity,
        List<Long> survivorsByAge,
        int tenuringThreshold) {}
