package twinvm.runtime.gc.marksweep;

import java.util.List;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.gc.MemoryPoolLayout;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;

/**
 * The sizes of Dalvik's heap, in bytes.
 *
 * @param startBytes {@code dalvik.vm.heapstartsize}
 * @param limitBytes {@code dalvik.vm.heapgrowthlimit}, or {@code dalvik.vm.heapsize} for an app with a large heap
 */
record MarkSweepConfiguration(long startBytes, long limitBytes) implements CollectorConfiguration {
    @Override
    public long getInitialBytes() {
        return startBytes;
    }

    @Override
    public long getMaxBytes() {
        return limitBytes;
    }

    @Override
    public Collector createCollector(CollectorContext context) {
        return new MarkSweepCollector(this, context);
    }

    @Override
    public GcLog createLog(GcLog.Context context) {
        return new DalvikLog(context.log(), context.heap());
    }

    @Override
    public MemoryPoolLayout getPoolLayout() {
        return new MemoryPoolLayout(
                List.of(new MemoryPoolLayout.Pool(MarkSweepCollector.SPACE.title(), 0)), null, "MarkSweep");
    }
}
