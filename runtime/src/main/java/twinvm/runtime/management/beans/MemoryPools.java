package twinvm.runtime.management.beans;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.MemoryPoolLayout;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.runtime.management.metaspace.Metaspace;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.threads.Scheduler;

/** The data areas as {@code java.lang.management} sees them: pools and their managers, under HotSpot's names. */
public final class MemoryPools implements CollectionListener {
    public static final String GUEST_CLASS = "twinvm/guest/memory/MemoryQueries";

    private static final String METHOD_AREA_MANAGER = "Metaspace Manager";
    private static final long UNDEFINED = -1;

    /** A {@code java.lang.management.MemoryUsage}. */
    record Usage(long initial, long used, long committed, long maximum) {
        long[] toArray() {
            return new long[] {initial, used, committed, maximum};
        }
    }

    /** One collection, with the usage of every pool. Times are in milliseconds since the VM started. */
    record CollectionInfo(long id, long startMillis, long endMillis, List<Usage> before, List<Usage> after) {
        long[] toArray() {
            long[] header = {id, startMillis, endMillis};
            List<long[]> parts = new ArrayList<>(List.of(header));
            for (int pool = 0; pool < before.size(); pool++) {
                parts.add(before.get(pool).toArray());
                parts.add(after.get(pool).toArray());
            }
            return parts.stream().flatMapToLong(Arrays::stream).toArray();
        }
    }

    /** The minor or the full collector, which manages the first {@code poolCount} pools. */
    static final class CollectorStatistics {
        final String name;
        final int poolCount;
        long nanos;

        @Nullable
        CollectionInfo last;

        CollectorStatistics(String name, int poolCount) {
            this.name = name;
            this.poolCount = poolCount;
        }
    }

    private final Heap heap;
    private final Metaspace metaspace;
    private final CollectorConfiguration configuration;
    private final HeapUsage initialUsage;
    private final List<MemoryPoolLayout.Pool> heapPools;
    private final long startNanos = System.nanoTime();
    private final MemoryNotifications notifications;

    /** The heap's pools, youngest first, and last the method current. */
    private final List<String> poolNames;

    private final int heapPoolCount;
    private final int youngPoolCount;
    /** The full collector comes last. */
    private final List<CollectorStatistics> collectors;

    private final Usage[] peaks;
    private final Usage[] collectionUsages;
    private List<Usage> usagesBeforeCollection = List.of();

    public MemoryPools(Heap heap, CollectorConfiguration configuration, Metaspace metaspace, Scheduler scheduler) {
        this.heap = heap;
        this.configuration = configuration;
        this.metaspace = metaspace;
        initialUsage = heap.getUsage();
        notifications = new MemoryNotifications(heap, scheduler, this);
        MemoryPoolLayout layout = configuration.getPoolLayout();
        heapPools = layout.pools();
        heapPoolCount = heapPools.size();
        youngPoolCount = (int) heapPools.stream()
                .map(pool -> initialUsage.spaces().get(pool.spaceIndex()).space())
                .filter(space -> space.generation() == SpaceDescriptor.Generation.YOUNG)
                .count();
        poolNames = Stream.concat(heapPools.stream().map(MemoryPoolLayout.Pool::name), Stream.of(metaspace.getTitle()))
                .toList();
        CollectorStatistics fullCollector = new CollectorStatistics(layout.fullCollectorName(), heapPoolCount);
        collectors = layout.minorCollectorName() instanceof String name
                ? List.of(new CollectorStatistics(name, youngPoolCount), fullCollector)
                : List.of(fullCollector);
        peaks = getUsages().toArray(new Usage[0]);
        collectionUsages = new Usage[heapPoolCount];
        for (int pool = 0; pool < heapPoolCount; pool++) {
            collectionUsages[pool] = new Usage(peaks[pool].initial(), 0, 0, peaks[pool].maximum());
        }
    }

    public MemoryNotifications getNotifications() {
        return notifications;
    }

    @Override
    public void onCollectionStart(int number, GcCause cause, boolean isMinor) {
        usagesBeforeCollection = getUsages();
        for (int pool = 0; pool < peaks.length; pool++) {
            updatePeak(pool, usagesBeforeCollection.get(pool));
        }
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        CollectorStatistics collector = report.isMinor() ? collectors.getFirst() : collectors.getLast();
        List<Usage> after = getUsages();
        for (int pool = 0; pool < collector.poolCount; pool++) {
            collectionUsages[pool] = after.get(pool);
        }
        long endNanos = System.nanoTime() - startNanos;
        collector.nanos += report.nanos();
        CollectionInfo collection = new CollectionInfo(
                report.isMinor() ? heap.getMinorCollectionCount() : heap.getFullCollectionCount(),
                TimeUnit.NANOSECONDS.toMillis(endNanos - report.nanos()),
                TimeUnit.NANOSECONDS.toMillis(endNanos),
                usagesBeforeCollection,
                after);
        collector.last = collection;
        notifications.notifyCollection(collector, collection, report);
    }

    private Usage updatePeak(int pool, Usage usage) {
        peaks[pool] = new Usage(
                usage.initial(),
                Math.max(peaks[pool].used(), usage.used()),
                Math.max(peaks[pool].committed(), usage.committed()),
                Math.max(peaks[pool].maximum(), usage.maximum()));
        return peaks[pool];
    }

    /** The current usage of each pool. */
    List<Usage> getUsages() {
        HeapUsage usage = heap.getUsage();
        List<Usage> usages = new ArrayList<>();
        for (MemoryPoolLayout.Pool pool : heapPools) {
            usages.add(toUsage(
                    initialUsage.spaces().get(pool.spaceIndex()), usage.spaces().get(pool.spaceIndex())));
        }
        long limit = metaspace.getMaxBytes();
        long maximum = limit == MemoryOptions.UNLIMITED ? UNDEFINED : Metaspace.alignToGranule(limit);
        usages.add(new Usage(0, metaspace.getUsedBytes(), metaspace.getCommittedBytes(), maximum));
        return usages;
    }

    /** A space exceeds its limits only while it holds an {@code OutOfMemoryError}, which the beans would reject. */
    private static Usage toUsage(SpaceUsage initial, SpaceUsage current) {
        long committed = Math.min(current.capacity(), current.maximum());
        return new Usage(initial.capacity(), Math.min(current.used(), committed), committed, current.maximum());
    }

    private Usage getHeapUsage() {
        HeapUsage usage = heap.getUsage();

        long committed = Math.min(usage.capacity(), usage.maximum());
        return new Usage(
                configuration.getInitialBytes(), Math.min(usage.used(), committed), committed, usage.maximum());
    }

    public @Nullable NativeMethod bind(String name) {
        return switch (name) {
            case "getPoolNames" -> call -> call.newStringArray(poolNames);
            case "isHeap" -> ofBoolean(call -> findPool(call) < heapPoolCount);
            // As on HotSpot, the young spaces have none: they fill up in normal operation.
            case "supportsUsageThreshold" -> ofBoolean(call -> findPool(call) >= youngPoolCount);
            case "getUsage" -> call -> newLongArray(call, getUsage(call).toArray());
            case "getPeakUsage" ->
                call -> newLongArray(
                        call, updatePeak(findPool(call), getUsage(call)).toArray());
            case "resetPeakUsage" -> ofVoid(call -> peaks[findPool(call)] = getUsage(call));
            case "getCollectionUsage" -> call -> newLongArray(call, collectionUsages[findPool(call)].toArray());
            case "getHeapUsage" -> call -> newLongArray(call, getHeapUsage().toArray());
            case "getNonHeapUsage" ->
                call -> newLongArray(call, getUsages().getLast().toArray());
            case "getManagerNames" -> call -> call.newStringArray(getManagerNames());
            case "isCollector" -> ofBoolean(call -> !call.getString(0).equals(METHOD_AREA_MANAGER));
            case "managesPool" -> ofBoolean(this::managesPool);
            case "getCollectionCount" ->
                call -> findCollector(call).last instanceof CollectionInfo last ? last.id() : 0;
            case "getCollectionMillis" -> call -> TimeUnit.NANOSECONDS.toMillis(findCollector(call).nanos);
            case "getLastCollection" ->
                call -> findCollector(call).last instanceof CollectionInfo last
                        ? newLongArray(call, last.toArray())
                        : 0;
            case "getTotalClassCount" ->
                _ -> (long) metaspace.getClassCount()
                        + metaspace.getSharedClassCount()
                        + metaspace.getUnloadedClassCount();
            case "getUnloadedClassCount" -> _ -> metaspace.getUnloadedClassCount();
            case "getPendingFinalizerCount" -> _ -> heap.getPendingFinalizerCount();
            default -> null;
        };
    }

    private List<String> getManagerNames() {
        return Stream.concat(Stream.of(METHOD_AREA_MANAGER), collectors.stream().map(collector -> collector.name))
                .toList();
    }

    private boolean managesPool(NativeCall call) {
        int pool = poolNames.indexOf(call.getString(1));
        return call.getString(0).equals(METHOD_AREA_MANAGER)
                ? pool == heapPoolCount
                : pool < findCollector(call).poolCount;
    }

    private Usage getUsage(NativeCall call) {
        return getUsages().get(findPool(call));
    }

    /** The index of the pool that the first argument names. */
    int findPool(NativeCall call) {
        return poolNames.indexOf(call.getString(0));
    }

    /** The collector that the first argument names. */
    CollectorStatistics findCollector(NativeCall call) {
        return call.getString(0).equals(collectors.getFirst().name) ? collectors.getFirst() : collectors.getLast();
    }

    static int newLongArray(NativeCall call, long[] values) {
        int array = call.getObjects().newArray("[J", values.length);
        for (int i = 0; i < values.length; i++) {
            ArrayOps.putWide(call.getMemory(), array, i, values[i]);
        }
        return array;
    }
}
