package twinvm.runtime.heap;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts and times collections, and notifies the listeners. A collector reports everything through this class. */
public final class CollectionEvents {
    final List<CollectionListener> listeners = new ArrayList<>();

    @Nullable
    ObjectObserver objectObserver;

    int minorCount;
    int fullCount;
    long collectionNanos;
    long promotedWords;
    long liveBytes;

    CollectionEvents() {}

    /** A collection in progress. */
    public final class Pause {
        private final int number = getCollectionCount();
        private final GcCause cause;
        private final HeapUsage before;
        private final long startNanos = System.nanoTime();
        private @Nullable String phase;
        private long phaseStartNanos;

        private Pause(GcCause cause, HeapUsage before) {
            this.cause = cause;
            this.before = before;
        }

        /** Ends the current phase, if there is one, and starts the one that the log calls {@code name}. */
        public void startPhase(String name) {
            endPhase();
            listeners.forEach(listener -> listener.onPhaseStart(number, name));
            phase = name;
            phaseStartNanos = System.nanoTime();
        }

        private void endPhase() {
            String name = phase;
            if (name != null) {
                long nanos = System.nanoTime() - phaseStartNanos;
                listeners.forEach(listener -> listener.onPhaseEnd(number, name, nanos));
            }
        }

        /** Ends the collection. {@code tenuring} is null for a full collection. */
        public void end(HeapUsage after, CollectionReport.@Nullable Tenuring tenuring) {
            endPhase();
            CollectionReport report =
                    new CollectionReport(number, cause, before, after, System.nanoTime() - startNanos, tenuring);
            collectionNanos += report.nanos();
            liveBytes = after.used();
            if (report.isMinor()) {
                minorCount++;
            } else {
                fullCount++;
            }
            listeners.forEach(listener -> listener.onCollectionEnd(report));
        }
    }

    public Pause beginPause(GcCause cause, boolean isMinor, HeapUsage before) {
        listeners.forEach(listener -> listener.onCollectionStart(getCollectionCount(), cause, isMinor));
        return new Pause(cause, before);
    }

    /** The number of completed collections, minor and full. */
    public int getCollectionCount() {
        return minorCount + fullCount;
    }

    /** The observer to which the collector must report each moved and each reclaimed object, if there is one. */
    public @Nullable ObjectObserver getObjectObserver() {
        return objectObserver;
    }

    public void recordPromotion(int words) {
        promotedWords += words;
    }

    public void notifyHeapExpanded(long capacityBytes, long objectBytes) {
        listeners.forEach(listener -> listener.onHeapExpanded(capacityBytes, objectBytes));
    }

    public void notifyOutOfMemory(long objectBytes) {
        listeners.forEach(listener -> listener.onOutOfMemory(objectBytes));
    }
}
