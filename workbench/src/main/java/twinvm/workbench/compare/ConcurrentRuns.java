package twinvm.workbench.compare;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Executes independent guest runs on several host threads. */
final class ConcurrentRuns {
    /** A growing guest heap is copied, and the arrays of a finished run are garbage for a while. */
    private static final int MEMORY_SAFETY_FACTOR = 2;

    private ConcurrentRuns() {}

    /** How many runs fit the host's memory, if each needs all that the runs so far have needed. */
    static int estimateMemoryLimit() {
        Runtime host = Runtime.getRuntime();
        return (int) Math.max(1, host.maxMemory() / (MEMORY_SAFETY_FACTOR * host.totalMemory()));
    }

    /** How many runs fit the host's memory and its processors. */
    static int estimateThreadCount() {
        return Math.min(estimateMemoryLimit(), Runtime.getRuntime().availableProcessors());
    }

    /**
     * The results of {@code runs}, in order. An interrupt is passed on to the runs in progress, and omits those that have
     * not started. If runs fail, this throws the first one's exception.
     */
    static <T> List<T> execute(List<Supplier<T>> runs, int threadCount) {
        List<T> results = new ArrayList<>();
        if (threadCount == 1) {
            for (int i = 0; i < runs.size() && !Thread.currentThread().isInterrupted(); i++) {
                results.add(runs.get(i).get());
            }
            return results;
        }
        List<Future<T>> futures = new ArrayList<>();
        // Closing the executor waits for it. On an interrupt it shuts down, and then restores the interrupt status.
        try (ExecutorService executor = Executors.newFixedThreadPool(threadCount)) {
            for (int i = 0; i < runs.size() && !Thread.currentThread().isInterrupted(); i++) {
                futures.add(executor.submit(runs.get(i)::get));
            }
        }
        for (Future<T> future : futures) {
            if (future.state() == Future.State.SUCCESS) {
                results.add(future.resultNow());
            } else if (future.state() == Future.State.FAILED) {
                Throwables.throwIfUnchecked(future.exceptionNow());
            }
        }
        return results;
    }
}
