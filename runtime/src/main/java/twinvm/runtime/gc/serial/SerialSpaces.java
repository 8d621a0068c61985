package twinvm.runtime.gc.serial;

import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceDescriptor.Generation;
import twinvm.runtime.heap.SpaceDescriptor.Policy;

/** The descriptors of the Serial collector's spaces. */
public final class SerialSpaces {
    public static final SpaceDescriptor EDEN = new SpaceDescriptor("EDEN", "Eden", Generation.YOUNG, Policy.CONTIGUOUS);
    public static final SpaceDescriptor SURVIVOR_0 =
            new SpaceDescriptor("SURVIVOR_0", "Survivor 0", Generation.YOUNG, Policy.SEMISPACE);
    public static final SpaceDescriptor SURVIVOR_1 =
            new SpaceDescriptor("SURVIVOR_1", "Survivor 1", Generation.YOUNG, Policy.SEMISPACE);
    public static final SpaceDescriptor OLD = new SpaceDescriptor("OLD", "Old", Generation.OLD, Policy.CONTIGUOUS);

    // Indexes in HeapUsage.spaces. The from-space and the to-space swap descriptors at each minor collection.
    static final int EDEN_INDEX = 0;
    static final int FROM_INDEX = 1;
    static final int TO_INDEX = 2;
    static final int OLD_INDEX = 3;

    private SerialSpaces() {}
}
