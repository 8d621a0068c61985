package twinvm.runtime.management;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.logging.LogTopic;
import twinvm.runtime.management.beans.MemoryNotifications;
import twinvm.runtime.management.beans.MemoryPools;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.Restart;
import twinvm.runtime.threads.Scheduler;

/**
 * The natives through which a guest measures and collects its heap: those of {@code Runtime} and of the memory beans.
 */
public final class MemoryNatives implements NativeBinder {
    private final DataAreas dataAreas;
    private final Heap heap;
    private final Scheduler scheduler;
    private final HostEnvironment hostEnvironment;
    private final MemoryPools pools;

    public MemoryNatives(DataAreas dataAreas, Heap heap, Scheduler scheduler, HostEnvironment hostEnvironment) {
        this.dataAreas = dataAreas;
        this.heap = heap;
        this.scheduler = scheduler;
        this.hostEnvironment = hostEnvironment;
        pools = new MemoryPools(heap, dataAreas.getOptions().heap.collector(), dataAreas.getMetaspace(), scheduler);
        heap.addListener(pools);
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case "java/lang/Runtime" -> bindRuntime(name);
            case MemoryPools.GUEST_CLASS -> withNondeterminism(bindQuery(name));
            case MemoryNotifications.GUEST_CLASS ->
                withNondeterminism(pools.getNotifications().bind(name));
            default -> null;
        };
    }

    private @Nullable NativeMethod bindRuntime(String name) {
        return switch (name) {
            case "totalMemory" -> withNondeterminism(_ -> heap.getUsage().capacity());
            case "freeMemory" -> withNondeterminism(_ -> heap.getUsage().computeFreeBytes());
            case "maxMemory" -> _ -> heap.getUsage().maximum();
            case "collect" -> dataAreas.getOptions().explicitGc ? ofVoid(_ -> collectExplicitly()) : NativeMethod.NO_OP;
            default -> null;
        };
    }

    private @Nullable NativeMethod bindQuery(String name) {
        return switch (name) {
            case "isVerbose" -> ofBoolean(call -> dataAreas.isVerbose(getTopic(call)));
            case "setVerbose" -> ofVoid(call -> dataAreas.setVerbose(getTopic(call), call.getBoolean(1)));
            default -> pools.bind(name);
        };
    }

    private static LogTopic getTopic(NativeCall call) {
        return call.getBoolean(0) ? LogTopic.GC : LogTopic.CLASS_LOAD;
    }

    /**
     * The VMs allocate different amounts, so a comparison of outputs must know that the program called {@code query}.
     */
    private @Nullable NativeMethod withNondeterminism(@Nullable NativeMethod query) {
        if (query == null) {
            return null;
        }
        return call -> {
            hostEnvironment.recordNondeterminism(NondeterminismSource.FREE_MEMORY);
            return query.invoke(call);
        };
    }

    /** Objects may move only between instructions, so the collection runs in a trap that then completes the call. */
    private void collectExplicitly() {
        scheduler.chargeExplicitCollection();
        throw Restart.withFinalAction(heap::collectFull);
    }
}
