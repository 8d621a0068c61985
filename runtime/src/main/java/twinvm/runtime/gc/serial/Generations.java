package twinvm.runtime.gc.serial;

import java.util.List;
import twinvm.runtime.gc.ContiguousSpace;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;

/**
 * The spaces of the generational heap.
 *
 * <pre>
 * | Eden | survivor 0 | survivor 1 | boot | old ...
 * </pre>
 *
 * The old generation is last, so that the array need only be as long as its contents. The boot objects directly
 * precede it: they are collected with it, but are excluded from its size.
 */
final class Generations {
    final ContiguousSpace eden = new ContiguousSpace(SerialSpaces.EDEN);
    final ContiguousSpace old = new ContiguousSpace(SerialSpaces.OLD);
    /** The survivor space that holds the survivors of the last minor collection. */
    ContiguousSpace from = new ContiguousSpace(SerialSpaces.SURVIVOR_0);
    /** The survivor space that is empty between collections, unless promotion has failed. */
    ContiguousSpace to = new ContiguousSpace(SerialSpaces.SURVIVOR_1);
    /** The end of the young generation, and the start of the boot objects. */
    int youngEnd;

    final ResizePolicy resizePolicy;

    private final SerialConfiguration configuration;

    Generations(SerialConfiguration configuration) {
        this.configuration = configuration;
        resizePolicy = new ResizePolicy(configuration);
        layOutYoung(ObjectLayout.toWords(configuration.sizes().initialYoung()));
        old.initialize(youngEnd, ObjectLayout.toWords(configuration.sizes().initialOld()));
    }

    /** Lays out an empty young generation. */
    void layOutYoung(int words) {
        int survivorWords = ObjectLayout.toWords(configuration.computeSurvivorBytes(ObjectLayout.toBytes(words)));
        eden.initialize(HeapStorage.FIRST_ADDRESS, words - 2 * survivorWords);
        boolean fromIsFirst = from.descriptor.equals(SerialSpaces.SURVIVOR_0);
        from.initialize(fromIsFirst ? eden.end : eden.end + survivorWords, survivorWords);
        to.initialize(fromIsFirst ? eden.end + survivorWords : eden.end, survivorWords);
        youngEnd = HeapStorage.FIRST_ADDRESS + words;
    }

    void swapSurvivors() {
        ContiguousSpace filled = to;
        to = from;
        from = filled;
    }

    int getYoungSize() {
        return youngEnd - HeapStorage.FIRST_ADDRESS;
    }

    int getYoungUsed() {
        return eden.getUsedWords() + from.getUsedWords();
    }

    /** The end of the old generation at its maximum size. */
    int getOldLimit() {
        return old.start + ObjectLayout.toWords(configuration.sizes().maxOld());
    }

    /** The free words of the old generation at its maximum size; negative while the reserve is in use. */
    int getOldAvailable() {
        return getOldLimit() - old.top;
    }

    /** Allocates {@code words} in the old generation, which expands if necessary. Returns the address, or 0. */
    int expandAndAllocate(int words) {
        if (words > old.getFreeWords() && words <= getOldAvailable()) {
            old.end = old.start + resizePolicy.computeExpandedCapacity(old.getCapacityWords(), words);
        }
        return old.allocate(words);
    }

    /** Grows the array to cover {@code address} in the old generation, plus the reserve. */
    void commitUpTo(HeapStorage storage, long address) {
        long growthLimit = (long) getOldLimit() + getYoungSize() + Collector.RESERVE_WORDS;
        storage.ensureLength(address + Collector.RESERVE_WORDS, growthLimit);
    }

    SpaceDescriptor getSpace(int ref) {
        if (ref >= youngEnd) {
            return ref < old.start ? SpaceDescriptor.BOOT : SerialSpaces.OLD;
        }
        if (eden.contains(ref)) {
            return SerialSpaces.EDEN;
        }
        return from.contains(ref) ? from.descriptor : to.descriptor;
    }

    HeapUsage getUsage() {
        long maxSurvivor =
                configuration.computeSurvivorBytes(configuration.sizes().maxYoung());
        long boot = ObjectLayout.toBytes(old.start - youngEnd);
        return new HeapUsage(
                ObjectLayout.toBytes(getYoungUsed() + old.getUsedWords()),
                ObjectLayout.toBytes(eden.getCapacityWords() + from.getCapacityWords() + old.getCapacityWords()),
                configuration.sizes().maxYoung()
                        - maxSurvivor
                        + configuration.sizes().maxOld(),
                List.of(
                        eden.getUsage(configuration.sizes().maxYoung() - 2 * maxSurvivor),
                        from.getUsage(maxSurvivor),
                        to.getUsage(maxSurvivor),
                        old.getUsage(configuration.sizes().maxOld()),
                        new SpaceUsage(SpaceDescriptor.BOOT, youngEnd, boot, boot, boot)));
    }
}
