package twinvm.workbench.run;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.workbench.GarbageCollection;
import twinvm.workbench.HeapCounts;

/** Keeps the first collections after the boot, for {@link HeapCounts#collections}. */
final class CollectionHistory implements CollectionListener {
    private final Heap heap;
    private final long allocatedAtBoot;
    private final List<GarbageCollection> collections = new ArrayList<>();

    CollectionHistory(Heap heap) {
        this.heap = heap;
        this.allocatedAtBoot = heap.getAllocatedBytes();
        heap.addListener(this);
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        if (collections.size() < HeapCounts.MAX_LISTED) {
            CollectionReport.Tenuring tenuring = report.tenuring();
            HeapUsage after = report.after();

            collections.add(new GarbageCollection(
                    report.isMinor(),
                    heap.getAllocatedBytes() - allocatedAtBoot,
                    report.before().used(),
                    after.used(),
                    after.sumUsedBytes(SpaceDescriptor.Generation.OLD),
                    after.capacity(),
                    tenuring == null ? List.of() : tenuring.bytesByAge(),
                    tenuring == null ? 0 : tenuring.threshold()));
        }
    }

    List<GarbageCollection> getCollections() {
        return List.copyOf(collections);
    }
}
