package twinvm.runtime.gc;

import java.util.function.Supplier;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.logging.UnifiedLog;

/** Writes a collector's log in the format of the VM that it models. */
public interface GcLog extends CollectionListener {
    /** The output of a log, and the state that it may print. */
    record Context(UnifiedLog log, Heap heap, Supplier<MetaspaceUsage> metaspace, int processorCount) {}

    /** The occupancy of the method area, whose {@code title} is {@code Metaspace} or {@code PermGen}. */
    record MetaspaceUsage(String title, long usedBytes, long committedBytes) {}

    /** Called after the boot, before {@code main}. */
    void onProgramStart();

    void onProgramExit();
}
