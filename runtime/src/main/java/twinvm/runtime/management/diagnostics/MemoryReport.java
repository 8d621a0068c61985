package twinvm.runtime.management.diagnostics;

import static twinvm.runtime.flags.ByteSizes.formatRounded;

import java.util.List;
import java.util.Locale;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.runtime.management.metaspace.Metaspace;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.SourcePosition;

/** The report of {@code --memory}: the occupancy of every run-time data area, in plain ASCII. */
public final class MemoryReport {
    private static final int BAR_CELLS = 32;
    private static final int MAX_THREAD_ROWS = 6;
    private static final int MAX_CLASS_ROWS = 10;

    private final GuestObjects objects;
    private final Scheduler scheduler;
    private final Metaspace metaspace;
    private final long maxStackMemory;
    private final long maxDirectBytes;
    private final Heap heap;
    private final StringBuilder text = new StringBuilder();

    public MemoryReport(
            GuestObjects objects, Scheduler scheduler, Metaspace metaspace, long maxStackMemory, long maxDirectBytes) {
        this.objects = objects;
        this.scheduler = scheduler;
        this.metaspace = metaspace;
        this.maxStackMemory = maxStackMemory;
        this.maxDirectBytes = maxDirectBytes;
        heap = objects.getHeap();
    }

    /** Formats the current state under the heading "Memory at {@code event}". */
    public String format(String event) {
        text.setLength(0);
        appendLine("%nMemory at %s", event);
        appendHeap();
        appendMethodArea();
        appendStacks();
        appendDirectMemory();
        appendHistogram();
        return text.toString();
    }

    private void appendHeap() {
        HeapUsage usage = heap.getUsage();
        appendLine(
                "%nHeap: %s used of %s, limit %s; collections: %d minor, %d full",
                formatRounded(usage.used()),
                formatRounded(usage.capacity()),
                formatRounded(usage.maximum()),
                heap.getMinorCollectionCount(),
                heap.getFullCollectionCount());
        usage.spaces().forEach(this::appendSpace);
    }

    private void appendSpace(SpaceUsage usage) {
        SpaceDescriptor space = usage.space();
        if (space.equals(SpaceDescriptor.BOOT)) {
            appendLine("  The VM's own %s of boot objects count against no limit.", formatRounded(usage.used()));
        } else if (space.policy() == SpaceDescriptor.Policy.FREE_LIST) {
            FragmentationMap map = new FragmentationMap(heap, usage, BAR_CELLS);
            appendRow(space.title(), map.formatMap(), usage.used(), usage.capacity());
            appendLine(
                    "  Free stretches: %d, the largest of %s.",
                    map.getFreeChunkCount(), formatRounded(map.getLargestFreeChunkBytes()));
        } else {
            appendBar(space.title(), usage.used(), usage.capacity());
        }
    }

    private void appendMethodArea() {
        appendLine(
                "%nMethod area: classes loaded %d, unloaded %d",
                metaspace.getClassCount(), metaspace.getUnloadedClassCount());
        if (metaspace.getMaxBytes() == MemoryOptions.UNLIMITED) {
            appendLine("  %-14s %s, with no limit", metaspace.getTitle(), formatRounded(metaspace.getUsedBytes()));
        } else {
            appendBar(metaspace.getTitle(), metaspace.getUsedBytes(), metaspace.getMaxBytes());
        }
        appendLine(
                "  The library's %d classes (%s) count against no limit.",
                metaspace.getSharedClassCount(), formatRounded(metaspace.getSharedBytes()));
    }

    private void appendStacks() {
        List<GuestThread> threads = scheduler.getThreads();
        appendLine(
                "%nThread stacks: threads %d; %s reserved, limit %s",
                threads.size(), formatRounded(scheduler.getReservedStackBytes()), formatRounded(maxStackMemory));
        for (GuestThread thread : threads.subList(0, Math.min(threads.size(), MAX_THREAD_ROWS))) {
            StackUsage stack = StackUsage.of(thread);
            appendBar(readThreadName(thread), stack.usedBytes(), stack.maxBytes());
            if (stack.top() != null) {
                appendLine("  %-14s frames %d; %s", "", stack.frameCount(), formatProgramCounter(stack.top()));
            }
        }
        if (threads.size() > MAX_THREAD_ROWS) {
            appendLine("  and %d more", threads.size() - MAX_THREAD_ROWS);
        }
    }

    private String readThreadName(GuestThread thread) {
        int threadReference = thread.getObject().ref;
        int nameOffset =
                objects.getMethodArea().loadLibraryClass("java/lang/Thread").getFieldOffset("name");
        int name = threadReference == 0 ? 0 : heap.getMemory()[threadReference + nameOffset];
        return name == 0 ? "unnamed" : objects.getStrings().read(name);
    }

    private static String formatProgramCounter(SourcePosition position) {
        String method = position.method().getOwner().getJavaName() + "."
                + position.method().getName();
        if (position.line() == SourcePosition.NATIVE_LINE) {
            return "pc undefined in the native method " + method;
        }
        return "in " + method
                + (position.offset() < 0 ? "" : " at bytecode offset " + position.offset())
                + (position.line() < 0 ? "" : ", line " + position.line());
    }

    private void appendDirectMemory() {
        appendLine("%nDirect memory");
        appendBar("Buffers", readDirectBytes(objects), maxDirectBytes);
    }

    /** The total capacity of the direct buffers that have not been freed, as {@code java.nio.Bits} counts it. */
    public static long readDirectBytes(GuestObjects objects) {
        GuestClass bits = objects.getMethodArea().getBootLoader().findLoadedClass("java/nio/Bits");
        if (bits == null || bits.getState() != GuestClass.State.INITIALIZED) {
            return 0;
        }
        int[] memory = objects.getHeap().getMemory();
        int counter = memory[GuestObjects.getStaticAddress(bits, "TOTAL_CAPACITY")];
        return FieldOps.getWide(memory, counter, objects.getClassOf(counter).getFieldOffset("value"));
    }

    private void appendHistogram() {
        List<ClassHistogram.Row> rows = ClassHistogram.of(heap);
        appendLine("%nLargest classes in the heap, uncollected garbage included");
        appendLine("  %12s %14s  %s", "objects", "bytes", "class");
        for (ClassHistogram.Row row : rows.subList(0, Math.min(rows.size(), MAX_CLASS_ROWS))) {
            appendLine("  %,12d %,14d  %s", row.objects(), row.bytes(), toSourceName(row.className()));
        }
    }

    private static String toSourceName(String name) {
        return name.startsWith("[") ? Type.getType(name).getClassName() : name;
    }

    private void appendBar(String name, long used, long capacity) {
        int filled = used >= capacity && used > 0 ? BAR_CELLS : (int) Math.ceil((double) BAR_CELLS * used / capacity);
        appendRow(name, "#".repeat(filled) + ".".repeat(BAR_CELLS - filled), used, capacity);
    }

    private void appendRow(String name, String cells, long used, long capacity) {
        appendLine("  %-14.14s [%s] %9s of %s", name, cells, formatRounded(used), formatRounded(capacity));
    }

    private void appendLine(String format, Object... arguments) {
        text.append(String.format(Locale.ROOT, format + "%n", arguments));
    }
}
