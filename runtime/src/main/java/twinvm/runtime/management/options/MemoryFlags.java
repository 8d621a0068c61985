package twinvm.runtime.management.options;

import java.nio.file.Path;
import java.util.List;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagReport;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.HeapOptions;
import twinvm.runtime.logging.LogConfiguration;
import twinvm.runtime.logging.LogFile;
import twinvm.runtime.logging.OutputFiles;

/** Turns the flags that size and log the data areas into {@link MemoryOptions}. */
public final class MemoryFlags {

    private static final long MIN_STACK_BYTES = 16 << 10;
    private static final long MAX_STACK_BYTES = 1 << 30;
    private static final long DEFAULT_MAX_PERM_GEN = 82L << 20;

    private static final List<String> UNSUPPORTED_COLLECTORS = List.of(
            "UseG1GC",
            "UseParallelGC",
            "UseParallelOldGC",
            "UseParNewGC",
            "UseConcMarkSweepGC",
            "UseZGC",
            "UseShenandoahGC",
            "UseEpsilonGC");

    private final MemoryOptions options;
    private final FlagSet flags;

    private MemoryFlags(FlagSet flags, MemoryOptions options) {
        this.flags = flags;
        this.options = options;
    }

    /** Takes the memory flags out of {@code flags}, and sets the options that they ask for. */
    public static void apply(FlagSet flags, MemoryOptions options) {
        MemoryFlags parser = new MemoryFlags(flags, options);
        parser.applyHeap();
        parser.applyStacks();
        parser.applyMetaspace();
        parser.applyReports();
        parser.applyLegacyLogFlags();
        options.maxDirectBytes = flags.takeBytes("MaxDirectMemorySize", 0, options.maxDirectBytes);
        options.explicitGc = !flags.takeSwitch("DisableExplicitGC");
    }

    /** Fails with the reason if a well-known flag that twinvm does not model is present. */
    public static void rejectUnsupported(FlagSet flags) {
        flags.reject(
                UNSUPPORTED_COLLECTORS,
                "twinvm does not have this collector; --heap selects "
                        + String.join(" or ", CollectorRegistry.getNames()));
        flags.reject(
                List.of("HandlePromotionFailure"),
                "HotSpot dropped this flag in JDK 6u24; a minor collection now always runs when it is likely to fit");
        flags.reject(List.of("UseCompressedOops"), "a reference always takes 4 bytes in twinvm");
    }

    /** Adds the memory flags, with their values in {@code options}, to {@code report}. */
    public static void addFlagsTo(FlagReport report, MemoryOptions options) {
        CollectorConfiguration collector = options.heap.collector();
        collector.addFlagsTo(report);
        report.add("size_t", "MaxHeapSize", collector.getMaxBytes())
                .markErgonomic()
                .markAlwaysListed();
        report.add("intx", "ThreadStackSize", options.stackBytes >> 10);
        report.add("size_t", options.permGen ? "PermSize" : "MetaspaceSize", options.metaspaceBytes);
        long maxMetaspaceBytes = options.maxMetaspaceBytes == MemoryOptions.UNLIMITED ? -1 : options.maxMetaspaceBytes;
        report.add(
                "size_t",
                options.permGen ? "MaxPermSize" : "MaxMetaspaceSize",
                Long.toUnsignedString(maxMetaspaceBytes));
        report.add("uint64_t", "MaxDirectMemorySize", Math.max(0, options.maxDirectBytes));
        report.add("bool", "DisableExplicitGC", !options.explicitGc);
        report.add("bool", "ClassUnloading", options.classUnloading);
        report.add("bool", "ExitOnOutOfMemoryError", options.exitOnOutOfMemoryError);
        report.add("bool", "HeapDumpOnOutOfMemoryError", options.heapDumpPath != null);
        report.add("bool", "UseCompressedOops", true).markAlwaysListed();
        report.add("bool", "UseTLAB", false);
    }

    private void applyHeap() {
        CollectorConfiguration collector = CollectorRegistry.parseConfiguration(flags, options.warnings);
        boolean verifyBefore = flags.takeSwitch("VerifyBeforeGC");
        boolean verifyAfter = flags.takeSwitch("VerifyAfterGC");
        options.heap = new HeapOptions(collector, flags.takeSwitch("ScavengeALot"), verifyBefore || verifyAfter);
    }

    private void applyStacks() {
        Flag kilobytes = flags.take("ThreadStackSize");
        if (kilobytes != null) {
            options.stackBytes =
                    1024L * kilobytes.parseInt((int) (MIN_STACK_BYTES >> 10), (int) (MAX_STACK_BYTES >> 10));
            flags.reject(List.of("Xss"), kilobytes.text() + " sets this too");
        }
        Flag stack = flags.take("Xss");
        if (stack != null) {
            options.stackBytes = stack.parseBytes(MIN_STACK_BYTES, MAX_STACK_BYTES);
        }
        options.maxStackMemory = flags.takeBytes("max-stack-memory", options.stackBytes, options.maxStackMemory);
    }

    private void applyMetaspace() {
        options.classUnloading = flags.takeSwitch("ClassUnloading", true);
        Flag initial = flags.take("PermSize");
        Flag max = flags.take("MaxPermSize");
        options.permGen = initial != null || max != null;
        if (options.permGen) {
            flags.reject(
                    List.of("MetaspaceSize", "MaxMetaspaceSize"),
                    "the method area is either Metaspace or Java 7's PermGen, and a PermSize flag chose PermGen");
        } else {
            initial = flags.take("MetaspaceSize");
            max = flags.take("MaxMetaspaceSize");
        }
        Flag.requireOrder(initial, max);
        if (initial != null) {
            options.metaspaceBytes = initial.parseBytes(0);
        }
        if (max != null) {
            options.maxMetaspaceBytes = max.parseBytes(64 << 10);
        } else if (options.permGen) {
            options.maxMetaspaceBytes = Math.max(options.metaspaceBytes, DEFAULT_MAX_PERM_GEN);
        }
        options.metaspaceBytes = Math.min(options.metaspaceBytes, options.maxMetaspaceBytes);
    }

    private void applyReports() {
        options.exitOnOutOfMemoryError = flags.takeSwitch("ExitOnOutOfMemoryError");
        options.printMemoryReport = flags.takeSwitch("memory");
        Flag path = flags.take("HeapDumpPath");
        if (flags.takeSwitch("HeapDumpOnOutOfMemoryError")) {
            options.heapDumpPath = path == null ? Path.of("") : OutputFiles.expandPath(path.text(), path.value());
        }
    }

    /** Textbooks use the log flags of Java 8 and earlier. Each is given its modern meaning. */
    private void applyLegacyLogFlags() {
        Flag file = flags.take("Xloggc");
        boolean basic = flags.takeSwitch("PrintGC") || file != null;
        String selection = flags.takeSwitch("PrintGCDetails") ? ",gc*" : basic ? ",gc" : "";
        selection += flags.takeSwitch("PrintHeapAtGC") ? ",gc+heap=debug" : "";
        selection += flags.takeSwitch("PrintTenuringDistribution") ? ",gc+age=trace" : "";
        selection += flags.takeSwitch("TraceClassLoading") ? ",class+load" : "";
        selection += flags.takeSwitch("TraceClassUnloading") ? ",class+unload" : "";
        String decorators = flags.takeSwitch("PrintGCDateStamps") ? "time,uptime,level,tags" : "";
        String rotation = takeLegacyRotationFlags();
        if (!selection.isEmpty()) {
            String output = file == null ? "" : "file=" + file.value();
            String flag = file == null ? "-Xlog" : file.text();
            options.logs.addFirst(LogConfiguration.of(
                    flag, selection.substring(1), output, decorators, file == null ? "" : rotation));
        }
    }

    /** Returns the equivalent output options of {@code -Xlog}. */
    private String takeLegacyRotationFlags() {
        int fileCount = flags.takeInt("NumberOfGCLogFiles", 0, LogFile.MAX_FILE_COUNT, LogFile.DEFAULT_FILE_COUNT);
        long fileSize = flags.takeBytes("GCLogFileSize", 0, LogFile.DEFAULT_FILE_SIZE);
        return flags.takeSwitch("UseGCLogFileRotation") ? "filecount=" + fileCount + ",filesize=" + fileSize : "";
    }
}
