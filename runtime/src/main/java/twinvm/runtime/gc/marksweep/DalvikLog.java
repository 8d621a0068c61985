package twinvm.runtime.gc.marksweep;

import java.util.Locale;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.logging.LogTopic;
import twinvm.runtime.logging.UnifiedLog;

/** The lines that Dalvik's heap wrote to logcat. */
final class DalvikLog implements GcLog {
    private final UnifiedLog log;
    private final Heap heap;

    DalvikLog(UnifiedLog log, Heap heap) {
        this.log = log;
        this.heap = heap;
    }

    @Override
    public void onProgramStart() {
        HeapUsage usage = heap.getUsage();
        print(
                LogTopic.GC_INIT,
                "I/dalvikvm-heap: Start size %dK, limit %dK",
                usage.capacity() >> 10,
                usage.maximum() >> 10);
    }

    @Override
    public void onCollectionStart(int number, GcCause cause, boolean isMinor) {
        if (cause == GcCause.LAST_RESORT) {
            print(LogTopic.GC, "I/dalvikvm-heap: Forcing collection of SoftReferences");
        }
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        long freed = report.before().used() - report.after().used();
        long millis = report.nanos() / 1_000_000;
        print(
                LogTopic.GC,
                "D/dalvikvm: %s freed %sK, %s, paused %dms, total %dms",
                formatCause(report.cause()),
                freed > 0 && freed < 1024 ? "<1" : Long.toString(freed >> 10),
                formatOccupancy(report.after()),
                millis,
                millis);
    }

    private static String formatCause(GcCause cause) {
        return switch (cause) {
            case SYSTEM_GC -> "GC_EXPLICIT";
            case LAST_RESORT, METADATA_LAST_RESORT -> "GC_BEFORE_OOM";
            case ALLOCATION_FAILURE, METADATA_THRESHOLD, STRESS -> "GC_FOR_ALLOC";
        };
    }

    private static String formatOccupancy(HeapUsage usage) {
        long percentFree = 100 - 100 * usage.used() / usage.capacity();
        return percentFree + "% free " + (usage.used() >> 10) + "K/" + (usage.capacity() >> 10) + "K";
    }

    @Override
    public void onHeapExpanded(long capacityBytes, long objectBytes) {
        print(
                LogTopic.GC,
                "I/dalvikvm-heap: Grow heap (frag case) to %.3fMB for %d-byte allocation",
                capacityBytes / (double) (1 << 20),
                objectBytes);
    }

    @Override
    public void onOutOfMemory(long objectBytes) {
        print(LogTopic.GC, "E/dalvikvm-heap: Out of memory on a %d-byte allocation.", objectBytes);
    }

    @Override
    public void onProgramExit() {
        print(LogTopic.GC_EXIT, "I/dalvikvm-heap: At exit, %s", formatOccupancy(heap.getUsage()));
    }

    private void print(LogTopic topic, String format, Object... arguments) {
        log.printUndecorated(topic, String.format(Locale.ROOT, format, arguments));
    }
}
