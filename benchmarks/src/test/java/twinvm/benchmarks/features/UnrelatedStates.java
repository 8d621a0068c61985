package twinvm.benchmarks.features;

import java.io.FileInputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The scaling rows: an operation, beside much state that it does not use. */
final class UnrelatedStates {
    private static final String ALLOCATION = "allocate.1k";

    private interface Factory {
        Object create(int index) throws Exception;
    }

    private UnrelatedStates() {}

    static void addTo(Catalog catalog) {
        catalog.addScaling(
                "depth",
                measurement -> Catalog.callAtDepth(3000, measurement),
                ALLOCATION,
                "walker.first",
                "walker.caller",
                "reflect.invoke",
                "exception.preallocated",
                "serialization");
        catalog.addScaling("heap", retain(1_000_000, index -> new int[] {index}), ALLOCATION);
        catalog.addScaling("weakReferences", retain(200_000, _ -> new WeakReference<>(ALLOCATION)), ALLOCATION);
        catalog.addScaling(
                "interned", retain(200_000, index -> Integer.toHexString(index).intern()), ALLOCATION, "string.intern");
        catalog.addScaling(
                "classes",
                measurement -> {
                    byte[] bytes = ReflectionFeatures.readPayload();
                    retain(5000, _ -> new ReflectionFeatures.Loader().define(bytes))
                            .surround(measurement);
                },
                ALLOCATION,
                "define.hidden");
        catalog.addScaling(
                "monitors",
                measurement -> {
                    synchronized (ThreadFeatures.MONITOR) {
                        holdMonitors(2000, measurement);
                    }
                },
                "monitor.enter",
                "monitor.holdsLock");
        catalog.addScaling(
                "threads",
                measurement -> parkThreads(10_000, Long.MAX_VALUE, measurement),
                ALLOCATION,
                "virtual.start",
                "thread.activeCount",
                "monitor.waitNotify");
        catalog.addScaling(
                "timers",
                measurement -> parkThreads(5000, TimeUnit.HOURS.toNanos(1), measurement),
                "executor.submit",
                "monitor.enter");
        catalog.addScaling(
                "files",
                measurement -> {
                    Path path = FileFeatures.createFile(1);
                    retain(500, _ -> new FileInputStream(path.toFile())).surround(measurement);
                },
                "file.open");
        catalog.addScaling("mappings", retain(200, _ -> FileFeatures.mapFile(1)), "channel.size");
    }

    private static Catalog.UnrelatedState retain(int count, Factory factory) {
        return measurement -> {
            Object[] objects = new Object[count];
            for (int index = 0; index < count; index++) {
                objects[index] = factory.create(index);
            }
            System.gc();
            measurement.call();
            Reference.reachabilityFence(objects);
        };
    }

    private static Object holdMonitors(int count, Callable<?> measurement) throws Exception {
        synchronized (new Object()) {
            return count == 1 ? measurement.call() : holdMonitors(count - 1, measurement);
        }
    }

    private static void parkThreads(int count, long timeoutNanos, Callable<?> measurement) throws Exception {
        CountDownLatch started = new CountDownLatch(count);
        CountDownLatch finished = new CountDownLatch(1);
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < count; i++) {
                executor.submit(() -> {
                    started.countDown();
                    return finished.await(timeoutNanos, TimeUnit.NANOSECONDS);
                });
            }
            started.await();
            System.gc();
            try {
                measurement.call();
            } finally {
                finished.countDown();
            }
        }
    }
}
