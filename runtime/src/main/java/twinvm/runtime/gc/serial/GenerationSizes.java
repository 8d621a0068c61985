package twinvm.runtime.gc.serial;

import static twinvm.runtime.gc.HeapSizeFlags.MAX_HEAP_BYTES;
import static twinvm.runtime.gc.HeapSizeFlags.parseSize;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.flags.ByteSizes;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagSet;

/** The initial and maximum size of each generation, in bytes, derived from the flags by HotSpot's ergonomics. */
record GenerationSizes(long initialYoung, long maxYoung, long initialOld, long maxOld) {
    /** The size of every space is a multiple of this, as in HotSpot. */
    static final long ALIGNMENT = 64 * 1024;

    private static final long MB = 1 << 20;
    private static final long HEAP_ALIGNMENT = 2 * MB;
    private static final long MIN_YOUNG_BYTES = 3 * ALIGNMENT;

    /** HotSpot's default {@code NewSize}: the initial young generation of a small heap that may expand. */
    private static final long DEFAULT_NEW_SIZE = 20 * ALIGNMENT;

    // The defaults give -Xms48m -Xmx1g. HotSpot's depend on the host; these are fixed so that counts repeat everywhere.
    private static final long DEFAULT_RAM = 4096 * MB;
    private static final long DEFAULT_INITIAL_HEAP = 48 * MB;
    private static final long DEFAULT_INITIAL_OLD = 32 * MB;

    /** {@code MinRAMPercentage} applies if it gives less than this; {@code MaxRAMPercentage} gives at least this. */
    private static final long SMALL_HEAP = 96 * MB * 13 / 10;

    private static final long MIN_ERGONOMIC_INITIAL = 8 * MB;

    /** The sizes of the whole heap. {@code hasInitialFlag} is whether {@code -Xms} was given. */
    private record HeapBounds(long initial, long max, boolean hasInitialFlag) {}

    static long alignDown(long bytes) {
        return ByteSizes.alignDown(bytes, ALIGNMENT);
    }

    /**
     * Takes the size flags out of {@code flags}: first those of the heap, then those that divide it into generations.
     */
    static GenerationSizes parse(FlagSet flags, int newRatio, List<String> warnings) {
        HeapBounds heap = takeHeapBounds(flags);
        Flag newSize = flags.take("NewSize");
        Flag maxNewSize = flags.take("MaxNewSize");
        Flag.requireOrder(newSize, maxNewSize);

        long max = heap.max();
        long minYoung = alignDown(parseSize(newSize, MIN_YOUNG_BYTES, MIN_YOUNG_BYTES));
        long maxYoung = alignDown(parseSize(maxNewSize, MIN_YOUNG_BYTES, Math.max(minYoung, max / (newRatio + 1))));
        maxYoung = clampYoungSize(maxYoung, max, maxNewSize != null ? maxNewSize : newSize, "heap", warnings);

        long initial = heap.initial();
        if (!heap.hasInitialFlag()) {
            initial = Math.min(max, newSize == null ? initial : Math.max(initial, minYoung + DEFAULT_INITIAL_OLD));
        }
        long initialYoung = minYoung;
        if (newSize == null) {
            initialYoung = initial == max ? maxYoung : Math.max(DEFAULT_NEW_SIZE, alignDown(initial / (newRatio + 1)));
        }
        initialYoung = clampYoungSize(Math.min(initialYoung, maxYoung), initial, newSize, "initial heap", warnings);
        if (initial == max) {
            maxYoung = initialYoung;
        }
        // The part of the initial size that exceeds the old generation's maximum goes to the young generation.
        initialYoung = Math.max(initialYoung, initial - (max - maxYoung));
        return new GenerationSizes(initialYoung, maxYoung, initial - initialYoung, max - maxYoung);
    }

    private static HeapBounds takeHeapBounds(FlagSet flags) {
        Flag xms = flags.take("InitialHeapSize");
        Flag xmx = flags.take("MaxHeapSize");
        Flag minHeap = flags.take("MinHeapSize");
        Flag.requireOrder(xms, xmx);
        Flag.requireOrder(minHeap, xms);
        Flag.requireOrder(minHeap, xmx);

        Flag maxRam = flags.take("MaxRAM");
        long ram = maxRam == null ? DEFAULT_RAM : maxRam.parseBytes(MB);
        long defaultInitial = DEFAULT_INITIAL_HEAP;
        if (maxRam != null || flags.contains("InitialRAMPercentage")) {
            defaultInitial = Math.max(MIN_ERGONOMIC_INITIAL, takeRamShare(flags, "InitialRAMPercentage", 1.5625, ram));
        }
        long min = parseSize(minHeap, MB, 0);
        long initial = ByteSizes.alignUp(parseSize(xms, MB, Math.max(min, defaultInitial)), HEAP_ALIGNMENT);
        long defaultMax = Math.max(xms == null ? min : initial, takeErgonomicMaximum(flags, ram));
        if (xmx == null && maxRam != null && defaultMax > MAX_HEAP_BYTES) {
            throw maxRam.newError("this gives a heap larger than the maximum, " + ByteSizes.formatExact(MAX_HEAP_BYTES)
                    + "; add -Xmx");
        }
        long max = ByteSizes.alignUp(parseSize(xmx, HEAP_ALIGNMENT, defaultMax), HEAP_ALIGNMENT);
        return new HeapBounds(initial, max, xms != null);
    }

    /** The maximum heap size that HotSpot chooses for a machine with {@code ram} bytes. */
    private static long takeErgonomicMaximum(FlagSet flags, long ram) {
        long smallShare = takeRamShare(flags, "MinRAMPercentage", 50, ram);
        long share = takeRamShare(flags, "MaxRAMPercentage", 25, ram);
        return smallShare < SMALL_HEAP ? Math.max(HEAP_ALIGNMENT, smallShare) : Math.max(SMALL_HEAP, share);
    }

    private static long takeRamShare(FlagSet flags, String name, double defaultPercentage, long ram) {
        return (long) (ram * flags.takePercentage(name, defaultPercentage) / 100);
    }

    /** Leaves the old generation at least {@link #ALIGNMENT} bytes, with HotSpot's warning if {@code flag} did not. */
    private static long clampYoungSize(
            long young, long heap, @Nullable Flag flag, String heapName, List<String> warnings) {
        if (young >= heap && flag != null) {
            warnings.add(flag.text() + " is equal to or greater than the entire " + heapName + " (" + (heap >> 10)
                    + "k). A young generation of " + ((heap - ALIGNMENT) >> 10) + "k will be used.");
        }
        return Math.min(young, heap - ALIGNMENT);
    }
}
