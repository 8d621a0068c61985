package twinvm.runtime.threads;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.RootVisitor;

/** The threads that have not terminated, by {@link GuestThread#getId id}, and the stack memory that they reserve. */
final class ThreadTable {
    private final Map<Long, GuestThread> threadsById = new LinkedHashMap<>();
    private final Set<GuestThread> platformThreads = new LinkedHashSet<>();

    /** The threads that may refer to young objects: a minor collection need not scan the stacks of the others. */
    private final Set<GuestThread> remembered = new LinkedHashSet<>();

    private long lastId;
    private long reservedStackBytes;

    GuestThread createThread(Scheduler scheduler, long stackBytes, boolean isVirtual) {
        GuestThread thread = new GuestThread(scheduler, ++lastId, stackBytes, isVirtual);
        reservedStackBytes += thread.getReservedBytes();
        threadsById.put(thread.getId(), thread);
        remembered.add(thread);
        if (!isVirtual) {
            platformThreads.add(thread);
        }
        return thread;
    }

    void removeThread(GuestThread thread) {
        threadsById.remove(thread.getId());
        platformThreads.remove(thread);
        remembered.remove(thread);
        reservedStackBytes -= thread.getReservedBytes();
    }

    @Nullable
    GuestThread findThread(long id) {
        return threadsById.get(id);
    }

    /** A live view, oldest thread first. */
    Collection<GuestThread> getThreads() {
        return threadsById.values();
    }

    /** The same without the virtual threads. */
    Collection<GuestThread> getPlatformThreads() {
        return platformThreads;
    }

    /** Call if the roots of {@code thread} may have changed since the last collection. */
    void rememberThread(GuestThread thread) {
        remembered.add(thread);
    }

    void visitRoots(RootVisitor visitor) {
        if (!visitor.ignoresOldObjects()) {
            remembered.addAll(getThreads());
            getThreads().forEach(thread -> thread.visitRoots(visitor));
            return;
        }
        YoungRootDetector detector = new YoungRootDetector(visitor);
        for (Iterator<GuestThread> threads = remembered.iterator(); threads.hasNext(); ) {
            detector.hasFoundYoung = false;
            threads.next().visitRoots(detector);
            if (!detector.hasFoundYoung) {
                threads.remove();
            }
        }
    }

    private static final class YoungRootDetector implements RootVisitor {
        private final RootVisitor collection;
        boolean hasFoundYoung;

        YoungRootDetector(RootVisitor collection) {
            this.collection = collection;
        }

        @Override
        public int visit(int ref) {
            int address = collection.visit(ref);
            hasFoundYoung |= !collection.ignores(address);
            return address;
        }
    }

    long getReservedStackBytes() {
        return reservedStackBytes;
    }
}
