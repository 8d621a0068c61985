package twinvm.runtime.management.references;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.SoftReferencePolicy;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.threads.Scheduler;

/**
 * HotSpot's least-recently-used policy for soft references. {@code SoftReference.get} stamps a reference with the time
 * of the last collection, and a collection clears those whose stamp lags by more than {@code SoftRefLRUPolicyMSPerMB}
 * for each free megabyte.
 *
 * <p>The time is the scheduler's virtual time, so runs repeat, plus a millisecond for each pause.
 */
public final class SoftReferenceClock implements CollectionListener {
    private final Heap heap;
    private final MethodArea methodArea;
    private final Scheduler scheduler;
    private final long maxHeapBytes;
    private final long millisPerMegabyte;

    /** The time at which the guest's {@code SoftReference.clock} was 0: the last collection before its class's use. */
    private long epochMillis;

    private long clockMillis;
    private long usedAfterCollection;

    public SoftReferenceClock(GuestObjects objects, Scheduler scheduler, long maxHeapBytes, long millisPerMegabyte) {
        heap = objects.getHeap();
        methodArea = objects.getMethodArea();
        this.scheduler = scheduler;
        this.maxHeapBytes = maxHeapBytes;
        this.millisPerMegabyte = millisPerMegabyte;
    }

    @Override
    public void onCollectionStart(int number, GcCause cause, boolean isMinor) {
        GuestClass type = findInitializedClass();
        if (type != null) {
            long freeMegabytes = Math.max(0, maxHeapBytes - usedAfterCollection) >> 20;
            long minTimestamp = clockMillis - freeMegabytes * millisPerMegabyte;
            int offset = type.getFieldOffset("timestamp");
            SoftReferencePolicy policy =
                    (memory, reference) -> FieldOps.getWide(memory, reference, offset) < minTimestamp;
            heap.setSoftReferencePolicy(policy);
        }
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        usedAfterCollection = report.after().used();
        long millis = TimeUnit.NANOSECONDS.toMillis(scheduler.getVirtualNanos()) + report.number() + 1;
        GuestClass type = findInitializedClass();
        if (type == null) {
            epochMillis = millis;
        } else {
            clockMillis = millis - epochMillis;
            FieldOps.writeWide(heap.getMemory(), GuestObjects.getStaticAddress(type, "clock"), clockMillis);
        }
    }

    private @Nullable GuestClass findInitializedClass() {
        GuestClass type = methodArea.getBootLoader().findLoadedClass("java/lang/ref/SoftReference");
        return type != null && type.getState() == GuestClass.State.INITIALIZED ? type : null;
    }
}
