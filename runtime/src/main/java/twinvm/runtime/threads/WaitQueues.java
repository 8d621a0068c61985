package twinvm.runtime.threads;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** For each object, the FIFO queue of the threads whose {@link GuestThread#getBlocker blocker} it is. */
final class WaitQueues {
    private Map<Integer, SequencedSet<GuestThread>> byAddress = new HashMap<>();
    private boolean addressesChanged;

    void onObjectsMoved() {
        addressesChanged = true;
    }

    /**
     * The queue of {@code object}, or null if it would be empty. It first rehashes the queues if objects have moved.
     */
    private @Nullable SequencedSet<GuestThread> findQueue(int object) {
        if (byAddress.isEmpty()) {
            return null;
        }
        if (addressesChanged) {
            Collection<SequencedSet<GuestThread>> queues = byAddress.values();
            byAddress = new HashMap<>();
            for (SequencedSet<GuestThread> queue : queues) {
                byAddress.put(queue.getFirst().getBlocker().ref, queue);
            }
            addressesChanged = false;
        }
        return byAddress.get(object);
    }

    void add(GuestThread thread, int object, boolean atFront) {
        SequencedSet<GuestThread> queue = findQueue(object);
        if (queue == null) {
            queue = LinkedHashSet.newLinkedHashSet(1);
            byAddress.put(object, queue);
        }
        thread.getBlocker().ref = object;
        if (atFront) {
            queue.addFirst(thread);
        } else {
            queue.addLast(thread);
        }
    }

    /** Removes and returns the first thread that waits for the object, if any does. */
    @Nullable
    GuestThread poll(int object) {
        SequencedSet<GuestThread> queue = findQueue(object);
        GuestThread first = queue == null ? null : queue.getFirst();
        if (first != null) {
            remove(first);
        }
        return first;
    }

    void remove(GuestThread thread) {
        SequencedSet<GuestThread> queue = Objects.requireNonNull(findQueue(thread.getBlocker().ref));
        queue.remove(thread);
        if (queue.isEmpty()) {
            byAddress.remove(thread.getBlocker().ref);
        }
    }
}
