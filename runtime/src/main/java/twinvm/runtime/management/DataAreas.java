package twinvm.runtime.management;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.logging.LogTopic;
import twinvm.runtime.logging.OutputFiles;
import twinvm.runtime.logging.UnifiedLog;
import twinvm.runtime.management.diagnostics.HeapDumper;
import twinvm.runtime.management.diagnostics.MemoryReport;
import twinvm.runtime.management.metaspace.Metaspace;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.management.references.SoftReferenceClock;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.HaltException;

/** Applies {@link MemoryOptions} to one VM: enforces the limits outside the heap, and produces the logs and reports. */
public final class DataAreas implements AutoCloseable {
    private static final String STACK_LIMIT_MESSAGE =
            "unable to create native thread: possibly out of memory or process/resource limits reached";

    private static final int OUT_OF_MEMORY_EXIT_STATUS = 3;

    private final Heap heap;
    private final GuestObjects objects;
    private final Scheduler scheduler;
    private final int processorCount;
    private final MemoryOptions options;
    private final PrintStream out;
    private final UnifiedLog log;
    private final Metaspace metaspace;
    private @Nullable GcLog gcLog;
    private boolean running;
    private boolean outOfMemoryReported;

    /** Reports go to the standard output of {@code log}. {@code processorCount} is printed in the collector's log. */
    public DataAreas(
            MemoryOptions options,
            int processorCount,
            GuestObjects objects,
            Scheduler scheduler,
            Metaspace metaspace,
            UnifiedLog log) {
        this.options = options;
        this.processorCount = processorCount;
        this.objects = objects;
        this.scheduler = scheduler;
        this.metaspace = metaspace;
        this.log = log;
        heap = objects.getHeap();
        out = log.getStandardOutput();
        CollectorConfiguration collector = options.heap.collector();
        collector
                .getSoftReferenceMillisPerMegabyte()
                .ifPresent(millis ->
                        heap.addListener(new SoftReferenceClock(objects, scheduler, collector.getMaxBytes(), millis)));
    }

    /** Ends the boot: from now on, objects count against the program's limits. */
    public void startProgram() {
        running = true;
        heap.finishBoot();
        for (String warning : options.warnings) {
            log.print(LogTopic.GC_ERGONOMICS, "%s", warning);
        }
        if (!options.logs.isEmpty()) {
            attachGcLog().onProgramStart();
        }
    }

    /** Creates the collector's log on first use, so that a run without logs formats no messages. */
    private GcLog attachGcLog() {
        if (gcLog == null) {
            GcLog.Context context = new GcLog.Context(log, heap, metaspace::getUsage, processorCount);
            gcLog = options.heap.collector().createLog(context);
            heap.addListener(gcLog);
        }
        return gcLog;
    }

    /** See {@link UnifiedLog#openFiles}. */
    public void openLogFiles(Consumer<Path> pathCheck) {
        log.openFiles(pathCheck);
    }

    boolean isVerbose(LogTopic topic) {
        return log.isVerbose(topic);
    }

    void setVerbose(LogTopic topic, boolean verbose) {
        attachGcLog();
        log.setVerbose(topic, verbose);
    }

    Metaspace getMetaspace() {
        return metaspace;
    }

    MemoryOptions getOptions() {
        return options;
    }

    /**
     * Throws the guest's {@code OutOfMemoryError} if another stack of {@code bytes} would exceed {@code
     * --max-stack-memory}.
     */
    public void checkStackLimit(long bytes) {
        if (bytes > options.maxStackMemory - scheduler.getReservedStackBytes()) {
            throw new GuestFault(OutOfMemoryError.class, STACK_LIMIT_MESSAGE);
        }
    }

    /**
     * The occupancy of a data area outside the heap.
     *
     * @param limit in bytes; negative if there is none
     */
    public record Usage(String id, long used, long limit) {}

    /** Returns the occupancy of the method area and of direct memory. */
    public List<Usage> getUsages() {
        long limit = metaspace.getMaxBytes();
        return List.of(
                new Usage(
                        options.permGen ? "PERM_GEN" : "METASPACE",
                        metaspace.getUsedBytes(),
                        limit == MemoryOptions.UNLIMITED ? -1 : limit),
                new Usage("DIRECT", MemoryReport.readDirectBytes(objects), getMaxDirectBytes()));
    }

    /** The limit that the library's {@code java.nio.Bits} enforces. */
    public long getMaxDirectBytes() {
        return options.maxDirectBytes < 0 ? heap.getUsage().maximum() : options.maxDirectBytes;
    }

    /** Call before the guest receives an {@code OutOfMemoryError}. As on HotSpot, only the first is reported. */
    public void reportOutOfMemory(@Nullable String message) {
        if (outOfMemoryReported) {
            return;
        }
        outOfMemoryReported = true;
        String error = "OutOfMemoryError" + (message == null ? "" : ": " + message);
        if (options.printMemoryReport) {
            out.println(formatReport(error));
        }
        if (options.heapDumpPath != null) {
            out.println("java.lang." + error);
            dumpHeap(options.heapDumpPath);
        }
        if (options.exitOnOutOfMemoryError) {
            out.println("Terminating due to java.lang." + error);
            throw new HaltException(OUT_OF_MEMORY_EXIT_STATUS);
        }
    }

    private String formatReport(String event) {
        return new MemoryReport(objects, scheduler, metaspace, options.maxStackMemory, getMaxDirectBytes())
                .format(event);
    }

    private void dumpHeap(Path dumpPath) {
        Path file = Files.isDirectory(dumpPath)
                ? dumpPath.resolve("java_pid" + ProcessHandle.current().pid() + ".hprof")
                : dumpPath;
        out.println("Dumping heap to " + file + " ...");
        long startNanos = System.nanoTime();
        try {
            HeapDumper.write(objects, scheduler.getThreads(), file);
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            out.printf(Locale.ROOT, "Heap dump file created [%d bytes in %.3f secs]%n", Files.size(file), seconds);
        } catch (FileAlreadyExistsException e) {
            out.println("Unable to create " + file + ": File exists");
        } catch (IOException e) {
            out.println("Unable to create " + file + ": " + OutputFiles.describeFailure(e));
        }
    }

    /** Prints the logs and reports that are due at exit, and closes the log files. */
    @Override
    public void close() {
        if (running && gcLog != null) {
            gcLog.onProgramExit();
        }
        if (running && options.printMemoryReport) {
            out.print(formatReport("exit"));
        }
        running = false;
        log.close();
    }
}
