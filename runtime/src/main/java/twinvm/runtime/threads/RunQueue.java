package twinvm.runtime.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Selects the next thread and the length of its time slice. Without a seed the policy is round robin with equal slices;
 * a seed shuffles the front of the queue and shortens slices.
 */
final class RunQueue {
    /** The next thread is selected from this many at the front of the queue. */
    private static final int SHUFFLE_WINDOW = 8;

    private final Deque<GuestThread> queue = new ArrayDeque<>();

    /** These run before any thread in {@link #queue}. */
    private final Deque<GuestThread> priorityQueue = new ArrayDeque<>();

    private final int sliceLength;
    private final @Nullable SplittableRandom random;

    RunQueue(int sliceLength, @Nullable Long seed) {
        this.sliceLength = sliceLength;
        this.random = seed == null ? null : new SplittableRandom(seed);
    }

    boolean isEmpty() {
        return queue.isEmpty() && priorityQueue.isEmpty();
    }

    void add(GuestThread thread) {
        queue.add(thread);
    }

    void addWithPriority(GuestThread thread) {
        priorityQueue.add(thread);
    }

    GuestThread removeNext() {
        if (!priorityQueue.isEmpty()) {
            return priorityQueue.remove();
        }
        if (random != null && queue.size() > 1) {
            for (int skipped = random.nextInt(Math.min(queue.size(), SHUFFLE_WINDOW)); skipped > 0; skipped--) {
                queue.add(queue.remove());
            }
        }
        return queue.remove();
    }

    /** Each order of magnitude is equally likely, so that seeds also find races in code far shorter than a slice. */
    int chooseSliceLength() {
        return random == null ? sliceLength : (int) Math.round(StrictMath.pow(sliceLength, random.nextDouble()));
    }
}
