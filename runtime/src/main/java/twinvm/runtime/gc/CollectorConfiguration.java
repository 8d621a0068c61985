package twinvm.runtime.gc;

import java.util.OptionalInt;
import twinvm.runtime.flags.FlagReport;
import twinvm.runtime.heap.Collector;
import twinvm.runtime.heap.CollectorContext;

/** A collector with the values of its flags: all that the rest of the VM knows about the choice of collector. */
public interface CollectorConfiguration {
    /** The initial size of the heap. */
    long getInitialBytes();

    /** The size to which the heap may expand. */
    long getMaxBytes();

    Collector createCollector(CollectorContext context);

    GcLog createLog(GcLog.Context context);

    /** The pools and collector names that {@code java.lang.management} reports. */
    MemoryPoolLayout getPoolLayout();

    /** Adds the collector's flags, with their values in this configuration, for {@code -XX:+PrintFlagsFinal}. */
    default void addFlagsTo(FlagReport report) {}

    /**
     * The value of {@code SoftRefLRUPolicyMSPerMB}; empty if soft references are cleared only to avoid an {@code
     * OutOfMemoryError}.
     */
    default OptionalInt getSoftReferenceMillisPerMegabyte() {
        return OptionalInt.empty();
    }
}
