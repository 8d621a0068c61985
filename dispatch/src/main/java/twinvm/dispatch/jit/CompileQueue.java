package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.threads.GuestThread;

/** Compiles the entry points that have been requested, hottest first, on a host thread that ends when it is idle. */
final class CompileQueue {
    /** {@code thread} is the guest thread that made the request. */
    record Request(
            JitEntryPoint entry, @Nullable CompiledCode previousCode, GuestThread thread, boolean countsEvents) {}

    private static final int IDLE_TIMEOUT_SECONDS = 1;

    private final Consumer<Request> compiler;
    private final List<Request> requests = new ArrayList<>();
    private final Executor executor = new ThreadPoolExecutor(
            0,
            1,
            IDLE_TIMEOUT_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("twinvm compiler").daemon().factory());

    CompileQueue(Consumer<Request> compiler) {
        this.compiler = compiler;
    }

    void add(Request request) {
        synchronized (requests) {
            requests.add(request);
        }
        executor.execute(() -> compiler.accept(removeHottest()));
    }

    private Request removeHottest() {
        synchronized (requests) {
            int hottest = 0;
            for (int i = 1; i < requests.size(); i++) {
                if (requests.get(i).entry.executionCount > requests.get(hottest).entry.executionCount) {
                    hottest = i;
                }
            }
            return requests.remove(hottest);
        }
    }
}
