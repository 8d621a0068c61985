package twinvm.runtime.natives.threads;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.LockedMonitor;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.ThreadAccounting;
import twinvm.runtime.threads.ThreadCounters;
import twinvm.runtime.threads.ThreadDump;
import twinvm.runtime.threads.WaitReason;

/** The natives behind {@code ThreadMXBean}. */
final class ThreadBeanNatives {
    static final String GUEST_CLASS = "twinvm/guest/threads/ThreadMonitoring";

    private static final long NANOS_PER_MILLI = 1_000_000;

    private final Scheduler scheduler;
    private final ThreadAccounting accounting;
    private final HostEnvironment hostEnvironment;

    // As on HotSpot, these leave out virtual threads.
    private long startedCount;
    private int liveCount;
    private int peakCount;

    ThreadBeanNatives(Scheduler scheduler, HostEnvironment hostEnvironment) {
        this.scheduler = scheduler;
        this.accounting = scheduler.getAccounting();
        this.hostEnvironment = hostEnvironment;
    }

    void recordStart(GuestThread thread) {
        if (!thread.isVirtual) {
            startedCount++;
            peakCount = Math.max(peakCount, ++liveCount);
        }
    }

    void recordEnd(GuestThread thread) {
        liveCount -= thread.isVirtual ? 0 : 1;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getStartMillis" -> _ -> hostEnvironment.getStartTime() / NANOS_PER_MILLI;
            case "getStartedCount" -> _ -> startedCount;
            case "getPeakCount" -> _ -> peakCount;
            case "resetPeakCount" -> NativeMethod.ofVoid(_ -> peakCount = liveCount);
            case "getCpuNanos" -> this::getCpuNanos;
            case "getBlockedCount" -> call -> getCounters(call).blockedCount;
            case "getWaitedCount" -> call -> getCounters(call).waitedCount;
            case "getBlockedMillis" -> call -> getContentionMillis(call, true);
            case "getWaitedMillis" -> call -> getContentionMillis(call, false);
            case "resetContentionTimes" ->
                NativeMethod.ofVoid(call -> getCounters(call).resetContentionTimes());
            case "isContentionTimed" -> NativeMethod.ofBoolean(_ -> accounting.isContentionTimed());
            case "setContentionTimed" -> NativeMethod.ofVoid(call -> accounting.setContentionTimed(call.getBoolean(0)));
            case "getSynchronizers" -> this::findSynchronizers;
            case "getMonitorDepths" -> this::getMonitorDepths;
            case "getStatus" ->
                call -> scheduler.getSynchronizer().getThreadObjects().getStatus(call.getReference(0));
            case "findAwaitedLock" -> call -> getWaitTarget(call).lock();
            case "findAwaitedLockOwner" -> this::getLockOwner;
            case "getAllocatedBytes" -> this::getAllocatedBytes;
            case "getLockedMonitors" -> this::getLockedMonitors;
            default -> null;
        };
    }

    private @Nullable GuestThread findThread(NativeCall call) {
        return scheduler.findThread(call.getReference(0));
    }

    /** A thread that has ended has no counts. */
    private ThreadCounters getCounters(NativeCall call) {
        GuestThread thread = findThread(call);
        return thread == null ? new ThreadCounters() : thread.counters;
    }

    private long getCpuNanos(NativeCall call) {
        GuestThread thread = findThread(call);
        return thread == null ? -1 : hostEnvironment.recordMeasurement(accounting.getCpuNanos(thread));
    }

    private long getContentionMillis(NativeCall call, boolean blocked) {
        GuestThread thread = findThread(call);
        if (thread == null || !accounting.isContentionTimed()) {
            return -1;
        }
        long now = hostEnvironment.computeDeadline(0);
        long nanos = blocked
                ? thread.counters.getBlockedNanos(thread.waitReason, now)
                : thread.counters.getWaitedNanos(thread.waitReason, now);
        return hostEnvironment.recordMeasurement(nanos / NANOS_PER_MILLI);
    }

    /** Only the locks know their owners, so this searches the heap, as HotSpot does. */
    private long findSynchronizers(NativeCall call) {
        GuestClass lockClass =
                call.getMethodArea().loadLibraryClass("java/util/concurrent/locks/AbstractOwnableSynchronizer");
        int ownerOffset = lockClass.getFieldOffset("exclusiveOwnerThread");
        List<Integer> locks = new ArrayList<>();
        call.getHeap().forEachObject(object -> {
            if (call.getClassOf(object).isSubtypeOf(lockClass)
                    && call.getHeap().getSizeInWords(object) > ownerOffset
                    && call.getMemory()[object + ownerOffset] == call.getReference(0)) {
                locks.add(object);
            }
        });
        return call.getObjects().newArray("[Ljava/lang/Object;", locks, Integer::intValue);
    }

    private long getMonitorDepths(NativeCall call) {
        GuestThread thread = findThread(call);
        List<LockedMonitor> monitors = thread == null ? List.of() : LockedMonitor.findAll(thread);
        int array = call.getObjects().newArray("[I", monitors.size());
        for (int i = 0; i < monitors.size(); i++) {
            call.getMemory()[array + ObjectLayout.ARRAY_HEADER + i] =
                    monitors.get(i).depth();
        }
        return array;
    }

    private ThreadDump.WaitTarget getWaitTarget(NativeCall call) {
        GuestThread thread = findThread(call);
        return thread == null ? ThreadDump.WaitTarget.NONE : new ThreadDump(scheduler).getWaitTarget(thread);
    }

    /** As on HotSpot, waiting to be notified, or for a class, is not waiting for an owner. */
    private long getLockOwner(NativeCall call) {
        GuestThread thread = findThread(call);
        boolean awaitsLock =
                thread != null && (thread.waitReason == WaitReason.MONITOR || thread.waitReason == WaitReason.PERMIT);
        GuestThread holder = awaitsLock ? getWaitTarget(call).owner() : null;
        return holder == null ? 0 : holder.getObject().ref;
    }

    /** Null stands for all threads, ended ones included. */
    private long getAllocatedBytes(NativeCall call) {
        hostEnvironment.recordNondeterminism(NondeterminismSource.FREE_MEMORY);
        if (call.getReference(0) == 0) {
            return call.getHeap().getAllocatedBytes();
        }
        GuestThread thread = findThread(call);
        return thread == null ? -1 : accounting.getAllocatedBytes(thread);
    }

    private long getLockedMonitors(NativeCall call) {
        GuestThread thread = findThread(call);
        List<LockedMonitor> monitors = thread == null ? List.of() : LockedMonitor.findAll(thread);
        return call.getObjects().newArray("[Ljava/lang/Object;", monitors, LockedMonitor::object);
    }
}
