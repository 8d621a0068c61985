package twinvm.runtime.management.beans;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.management.beans.MemoryPools.CollectionInfo;
import twinvm.runtime.management.beans.MemoryPools.CollectorStatistics;
import twinvm.runtime.management.beans.MemoryPools.Usage;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;

/** Detects collections and crossed thresholds, and queues them for the guest's {@code NotificationThread}. */
public final class MemoryNotifications {
    public static final String GUEST_CLASS = "twinvm/guest/memory/NotificationThread";

    private static final int COLLECTION = -1;

    /** {@code source} is {@link #COLLECTION} or a sensor's index. The guest class describes the rest. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Notification(int source, List<String> texts, long[] values) {}

    /** Watches a pool's usage, either at all times or after each collection of the pool. */
    private static final class Sensor {
        final int pool;
        final boolean afterCollection;
        final int index;
        long thresholdBytes;
        boolean isTriggered;

        Sensor(int pool, boolean afterCollection, int index) {
            this.pool = pool;
            this.afterCollection = afterCollection;
            this.index = index;
        }
    }

    private final Heap heap;
    private final Scheduler scheduler;
    private final MemoryPools pools;
    private final Set<CollectorStatistics> enabledCollectors = new HashSet<>();
    private final List<Sensor> sensors = new ArrayList<>();
    private final Deque<Notification> queue = new ArrayDeque<>();
    private @Nullable Notification current;
    private @Nullable GuestThread waitingThread;

    MemoryNotifications(Heap heap, Scheduler scheduler, MemoryPools pools) {
        this.heap = heap;
        this.scheduler = scheduler;
        this.pools = pools;
    }

    void notifyCollection(CollectorStatistics collector, CollectionInfo collection, CollectionReport report) {
        for (Sensor sensor : sensors) {
            if (!sensor.afterCollection || sensor.pool < collector.poolCount) {
                checkSensor(sensor, collection.after().get(sensor.pool));
            }
        }
        if (enabledCollectors.contains(collector)) {
            String action = report.isMinor() ? "end of minor GC" : "end of major GC";
            List<String> texts = List.of(collector.name, action, report.cause().getTitle());
            enqueue(new Notification(COLLECTION, texts, collection.toArray()));
        }
    }

    private void checkUsageSensors() {
        List<Usage> usages = pools.getUsages();
        for (Sensor sensor : sensors) {
            if (!sensor.afterCollection) {
                checkSensor(sensor, usages.get(sensor.pool));
            }
        }
    }

    /** A usage sensor triggers when its threshold is crossed; a collection sensor whenever it is exceeded. */
    private void checkSensor(Sensor sensor, Usage usage) {
        boolean isExceeded = sensor.thresholdBytes > 0 && usage.used() >= sensor.thresholdBytes;
        if (isExceeded != sensor.isTriggered || (isExceeded && sensor.afterCollection)) {
            enqueue(new Notification(sensor.index, List.of(), isExceeded ? usage.toArray() : new long[0]));
        }
        sensor.isTriggered = isExceeded;
    }

    private void enqueue(Notification notification) {
        queue.add(notification);
        if (waitingThread != null) {
            scheduler.wake(waitingThread);
            waitingThread = null;
        }
    }

    public @Nullable NativeMethod bind(String name) {
        return switch (name) {
            case "registerSensor" ->
                ofVoid(call -> sensors.add(new Sensor(pools.findPool(call), call.getBoolean(1), call.getInt(2))));
            case "setThreshold" -> ofVoid(this::setThreshold);
            case "setNotificationEnabled" -> ofVoid(this::setNotificationEnabled);
            case "awaitNotification" -> this::awaitNotification;
            case "getTexts" ->
                call -> call.newStringArray(Objects.requireNonNull(current).texts());
            case "getValues" ->
                call -> MemoryPools.newLongArray(
                        call, Objects.requireNonNull(current).values());
            case "discardCollections" -> ofVoid(_ -> queue.removeIf(queued -> queued.source() == COLLECTION));
            default -> null;
        };
    }

    private void setThreshold(NativeCall call) {
        for (Sensor sensor : sensors) {
            if (sensor.pool == pools.findPool(call) && sensor.afterCollection == call.getBoolean(1)) {
                sensor.thresholdBytes = call.getLong(2);
            }
        }
        boolean watchesUsage =
                sensors.stream().anyMatch(sensor -> !sensor.afterCollection && sensor.thresholdBytes > 0);
        heap.setSlowAllocationListener(watchesUsage ? this::checkUsageSensors : null);
        checkUsageSensors();
    }

    private void setNotificationEnabled(NativeCall call) {
        if (call.getBoolean(1)) {
            enabledCollectors.add(pools.findCollector(call));
        } else {
            enabledCollectors.remove(pools.findCollector(call));
        }
    }

    private long awaitNotification(NativeCall call) {
        Notification next = queue.poll();
        if (next == null) {
            waitingThread = call.thread();
            throw scheduler.suspend(call.thread());
        }
        current = next;
        return next.source();
    }
}
