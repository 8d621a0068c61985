package twinvm.runtime.gc.serial;

import java.util.List;
import java.util.OptionalInt;
import twinvm.runtime.flags.FlagReport;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.gc.MemoryPoolLayout;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;

/**
 * The flags of the Serial collector. Sizes are in bytes.
 *
 * @param newRatio the size of the old generation divided by that of the young one, maintained as the heap expands
 * @param survivorRatio the size of Eden divided by that of one survivor space
 * @param maxTenuringThreshold the maximum age at which an object is promoted; no object reaches 16
 * @param neverTenure whether the threshold stays at its maximum regardless of survivor occupancy
 * @param targetSurvivorRatio the desired occupancy of a survivor space after a collection, in percent
 * @param pretenureBytes objects of at least this size are allocated in the old generation; 0 disables pretenuring
 * @param minFreePercent a full collection expands the old generation until this percentage is free
 * @param maxFreePercent a full collection shrinks it if more than this percentage is free
 * @param shrinkInSteps whether shrinking is spread over four full collections
 * @param softReferenceMillisPerMegabyte the lifetime of an unused soft reference for each free megabyte
 */
record SerialConfiguration(
        GenerationSizes sizes,
        int newRatio,
        int survivorRatio,
        int maxTenuringThreshold,
        boolean neverTenure,
        int targetSurvivorRatio,
        long pretenureBytes,
        int minFreePercent,
        int maxFreePercent,
        boolean shrinkInSteps,
        int softReferenceMillisPerMegabyte)
        implements CollectorConfiguration {

    /** The size of each survivor space in a young generation of {@code youngBytes}. */
    long computeSurvivorBytes(long youngBytes) {
        return Math.max(GenerationSizes.ALIGNMENT, GenerationSizes.alignDown(youngBytes / (survivorRatio + 2L)));
    }

    @Override
    public long getInitialBytes() {
        return sizes.initialYoung() + sizes.initialOld();
    }

    @Override
    public long getMaxBytes() {
        return sizes.maxYoung() + sizes.maxOld();
    }

    @Override
    public Collector createCollector(CollectorContext context) {
        return new SerialCollector(this, context);
    }

    @Override
    public GcLog createLog(GcLog.Context context) {
        return new SerialLog(this, context);
    }

    @Override
    public MemoryPoolLayout getPoolLayout() {
        return new MemoryPoolLayout(
                List.of(
                        new MemoryPoolLayout.Pool("Eden Space", SerialSpaces.EDEN_INDEX),
                        new MemoryPoolLayout.Pool("Survivor Space", SerialSpaces.FROM_INDEX),
                        new MemoryPoolLayout.Pool("Tenured Gen", SerialSpaces.OLD_INDEX)),
                "Copy",
                "MarkSweepCompact");
    }

    @Override
    public OptionalInt getSoftReferenceMillisPerMegabyte() {
        return OptionalInt.of(softReferenceMillisPerMegabyte);
    }

    @Override
    public void addFlagsTo(FlagReport report) {
        report.add("bool", "UseSerialGC", true).markErgonomic().markAlwaysListed();
        report.add("size_t", "InitialHeapSize", getInitialBytes())
                .markErgonomic()
                .markAlwaysListed();
        report.add("size_t", "NewSize", sizes.initialYoung()).markErgonomic();
        report.add("size_t", "MaxNewSize", sizes.maxYoung()).markErgonomic();
        report.add("uintx", "NewRatio", newRatio);
        report.add("uintx", "SurvivorRatio", survivorRatio);
        report.add("uint", "MaxTenuringThreshold", maxTenuringThreshold);
        report.add("bool", "AlwaysTenure", maxTenuringThreshold == 0);
        report.add("bool", "NeverTenure", neverTenure);
        report.add("uint", "TargetSurvivorRatio", targetSurvivorRatio);
        report.add("size_t", "PretenureSizeThreshold", pretenureBytes);
        report.add("uintx", "MinHeapFreeRatio", minFreePercent);
        report.add("uintx", "MaxHeapFreeRatio", maxFreePercent);
        report.add("bool", "ShrinkHeapInSteps", shrinkInSteps);
        report.add("intx", "SoftRefLRUPolicyMSPerMB", softReferenceMillisPerMegabyte);
    }
}
