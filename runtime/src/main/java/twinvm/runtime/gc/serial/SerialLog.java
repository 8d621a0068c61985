package twinvm.runtime.gc.serial;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.runtime.logging.LogTopic;
import twinvm.runtime.logging.UnifiedLog;

/** The log of HotSpot's Serial collector, in the format of JDK 25. */
final class SerialLog implements GcLog {
    /** The usage of the young spaces, by their roles at one point in time. */
    private record Young(SpaceUsage eden, SpaceUsage from, SpaceUsage to) {
        static Young of(HeapUsage usage) {
            return new Young(
                    usage.spaces().get(SerialSpaces.EDEN_INDEX),
                    usage.spaces().get(SerialSpaces.FROM_INDEX),
                    usage.spaces().get(SerialSpaces.TO_INDEX));
        }

        long getUsedBytes() {
            return eden.used() + from.used();
        }

        long getCapacityBytes() {
            return eden.capacity() + from.capacity();
        }
    }

    private record CpuTime(long userNanos, long totalNanos) {
        static CpuTime measure() {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            return new CpuTime(threads.getCurrentThreadUserTime(), threads.getCurrentThreadCpuTime());
        }
    }

    private final UnifiedLog log;
    private final Heap heap;
    private final SerialConfiguration configuration;
    private final Supplier<MetaspaceUsage> metaspace;
    private final int processorCount;
    private MetaspaceUsage metaspaceBefore;
    private CpuTime cpuBefore = new CpuTime(0, 0);

    SerialLog(SerialConfiguration configuration, Context context) {
        this.configuration = configuration;
        log = context.log();
        heap = context.heap();
        metaspace = context.metaspace();
        processorCount = context.processorCount();
        metaspaceBefore = metaspace.get();
    }

    @Override
    public void onProgramStart() {
        long initial = configuration.getInitialBytes() >> 20;
        log.print(LogTopic.GC_INIT, "CardTable entry size: 512");
        log.print(LogTopic.GC, "Using Serial");
        log.print(LogTopic.GC_INIT, "Version: %s (release)", Runtime.version());
        log.print(LogTopic.GC_INIT, "CPUs: %d total, %d available", processorCount, processorCount);
        log.print(LogTopic.GC_INIT, "Compressed Oops: Enabled (32-bit)");
        log.print(LogTopic.GC_INIT, "Heap Min Capacity: %dM", initial);
        log.print(LogTopic.GC_INIT, "Heap Initial Capacity: %dM", initial);
        log.print(LogTopic.GC_INIT, "Heap Max Capacity: %dM", configuration.getMaxBytes() >> 20);
    }

    @Override
    public void onCollectionStart(int number, GcCause cause, boolean isMinor) {
        log.print(LogTopic.GC_START, "GC(%d) %s", number, formatPause(isMinor, cause));
        printHeapDetails(number, "Before");
        metaspaceBefore = metaspace.get();
        if (log.isEnabled(LogTopic.GC_CPU)) {
            cpuBefore = CpuTime.measure();
        }
    }

    @Override
    public void onPhaseStart(int number, String phase) {
        log.print(LogTopic.GC_PHASE_START, "GC(%d) %s", number, phase);
    }

    @Override
    public void onPhaseEnd(int number, String phase, long nanos) {
        log.print(LogTopic.GC_PHASES, "GC(%d) %s %.3fms", number, phase, nanos / 1e6);
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        int number = report.number();
        CollectionReport.Tenuring tenuring = report.tenuring();
        if (tenuring != null && tenuring.promotionFailed()) {
            log.print(LogTopic.GC_PROMOTION, "GC(%d) Promotion failed", number);
        } else if (tenuring != null) {
            printAges(number, tenuring);
        }
        printSpaces(number, report.before(), report.after());
        printHeapDetails(number, "After");
        log.print(
                LogTopic.GC,
                "GC(%d) %s %dM->%dM(%dM) %.3fms",
                number,
                formatPause(report.isMinor(), report.cause()),
                report.before().used() >> 20,
                report.after().used() >> 20,
                report.after().capacity() >> 20,
                report.nanos() / 1e6);
        if (log.isEnabled(LogTopic.GC_CPU)) {
            printCpu(number, report.nanos());
        }
    }

    private static String formatPause(boolean isMinor, GcCause cause) {
        return (isMinor ? "Pause Young (" : "Pause Full (") + cause.getTitle() + ")";
    }

    private void printAges(int number, CollectionReport.Tenuring tenuring) {
        log.print(
                LogTopic.GC_THRESHOLD,
                "GC(%d) Desired survivor size %d bytes, new threshold %d (max threshold %d)",
                number,
                tenuring.desiredSurvivorBytes(),
                tenuring.threshold(),
                configuration.maxTenuringThreshold());
        log.print(LogTopic.GC_AGES, "GC(%d) Age table:", number);
        long total = 0;
        for (int age = 1; age <= ObjectLayout.MAX_AGE; age++) {
            long bytes = tenuring.bytesByAge().get(age);
            total += bytes;
            if (bytes > 0) {
                log.print(LogTopic.GC_AGES, "GC(%d) - age %3d: %10d bytes, %10d total", number, age, bytes, total);
            }
        }
    }

    private void printSpaces(int number, HeapUsage before, HeapUsage after) {
        Young youngBefore = Young.of(before);
        Young youngAfter = Young.of(after);
        log.print(
                LogTopic.GC_HEAP,
                "GC(%d) DefNew: %s Eden: %s From: %s",
                number,
                formatChange(
                        youngBefore.getUsedBytes(),
                        youngBefore.getCapacityBytes(),
                        youngAfter.getUsedBytes(),
                        youngAfter.getCapacityBytes()),
                formatChange(youngBefore.eden(), youngAfter.eden()),
                formatChange(youngBefore.from(), youngAfter.from()));
        log.print(
                LogTopic.GC_HEAP,
                "GC(%d) Tenured: %s",
                number,
                formatChange(before.getSpaceUsage(SerialSpaces.OLD), after.getSpaceUsage(SerialSpaces.OLD)));
        MetaspaceUsage metaspaceAfter = metaspace.get();
        log.print(
                LogTopic.GC_METASPACE,
                "GC(%d) %s: %s",
                number,
                metaspaceAfter.title(),
                formatChange(
                        metaspaceBefore.usedBytes(),
                        metaspaceBefore.committedBytes(),
                        metaspaceAfter.usedBytes(),
                        metaspaceAfter.committedBytes()));
    }

    private static String formatChange(SpaceUsage before, SpaceUsage after) {
        return formatChange(before.used(), before.capacity(), after.used(), after.capacity());
    }

    private static String formatChange(long usedBefore, long capacityBefore, long used, long capacity) {
        return (usedBefore >> 10) + "K(" + (capacityBefore >> 10) + "K)->" + (used >> 10) + "K(" + (capacity >> 10)
                + "K)";
    }

    private void printCpu(int number, long realNanos) {
        CpuTime cpu = CpuTime.measure();
        long user = cpu.userNanos() - cpuBefore.userNanos();
        long system = Math.max(0, cpu.totalNanos() - cpuBefore.totalNanos() - user);
        log.print(
                LogTopic.GC_CPU,
                "GC(%d) User=%.2fs Sys=%.2fs Real=%.2fs",
                number,
                user / 1e9,
                system / 1e9,
                realNanos / 1e9);
    }

    private void printHeapDetails(int number, String phase) {
        if (log.isEnabled(LogTopic.GC_HEAP_DETAILS)) {
            log.print(
                    LogTopic.GC_HEAP_DETAILS,
                    "GC(%d) Heap %s GC invocations=%d (full %d):",
                    number,
                    phase,
                    heap.getMinorCollectionCount() + heap.getFullCollectionCount(),
                    heap.getFullCollectionCount());
            formatGenerations().forEach(line -> log.print(LogTopic.GC_HEAP_DETAILS, "GC(%d) %s", number, line));
        }
    }

    @Override
    public void onProgramExit() {
        log.print(LogTopic.GC_EXIT, "Heap");
        formatGenerations().forEach(line -> log.print(LogTopic.GC_EXIT, "%s", line));
        MetaspaceUsage usage = metaspace.get();
        log.print(
                LogTopic.GC_EXIT,
                " %-15s used %dK, committed %dK, reserved %dK",
                usage.title(),
                usage.usedBytes() >> 10,
                usage.committedBytes() >> 10,
                usage.committedBytes() >> 10);
    }

    private List<String> formatGenerations() {
        HeapUsage usage = heap.getUsage();
        Young young = Young.of(usage);
        SpaceUsage old = usage.getSpaceUsage(SerialSpaces.OLD);
        long youngBytes = young.getCapacityBytes() + young.to().capacity();
        return List.of(
                formatGeneration(
                        "DefNew",
                        young.getUsedBytes(),
                        young.getCapacityBytes(),
                        formatRange(young.eden(), youngBytes, youngBytes)),
                formatSpace("eden", young.eden()),
                formatSpace("from", young.from()),
                formatSpace("to", young.to()),
                formatGeneration(
                        "Tenured", old.used(), old.capacity(), formatRange(old, old.capacity(), old.maximum())),
                formatSpace("the", old));
    }

    private static String formatGeneration(String name, long used, long capacity, String range) {
        return String.format(Locale.ROOT, " %-10s total %dK, used %dK %s", name, capacity >> 10, used >> 10, range);
    }

    private static String formatSpace(String name, SpaceUsage space) {
        return String.format(
                Locale.ROOT,
                "  %-4s space %dK, %3d%% used %s",
                name,
                space.capacity() >> 10,
                100 * space.used() / space.capacity(),
                formatRange(space, space.used(), space.capacity()));
    }

    private static String formatRange(SpaceUsage first, long middle, long end) {
        long start = ObjectLayout.toBytes(first.address());
        return String.format("[0x%016x, 0x%016x, 0x%016x)", start, start + middle, start + end);
    }
}
