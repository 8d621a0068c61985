package twinvm.workbench.timing;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Detects JIT steady state, in which the host no longer compiles. A small kernel reaches it in a fraction of a second,
 * and a library under {@code inline} after many seconds, so no fixed warm-up would suit both.
 */
public final class SteadyState {
    /** Long enough for a CPU clock that ticks every 10 ms. */
    private static final Duration WINDOW = Duration.ofMillis(200);

    /** The host is idle when compiling takes less than this share of a window. */
    private static final double IDLE_SHARE = 0.15;

    /** Fresh VMs keep the host compiling class loading and translation, long after it has compiled the loop. */
    static final Duration FRESH_VM_TIMEOUT = Duration.ofSeconds(1);

    static final Duration REPEATED_CALL_TIMEOUT = Duration.ofSeconds(6);

    /** In a first run this long the warm-up is negligible, so it counts as a sample. */
    private static final long LONG_RUN_NANOS = TimeUnit.SECONDS.toNanos(5);

    private SteadyState() {}

    /** Calls until the host is idle or the timeout has passed. The first call, which loads and links, has been made. */
    public static void await(Callable<?> program, Duration timeout) throws Exception {
        long deadline = System.nanoTime() + timeout.toNanos();
        boolean isIdle = ManagementFactory.getCompilationMXBean() == null;
        while (!isIdle && System.nanoTime() - deadline < 0) {
            isIdle = runWindow(program);
        }
    }

    /**
     * The times of runs in steady state, or after {@code timeout}. A window in which the host compiles discards all
     * earlier runs, and one in which it is idle supplies samples, so detecting the steady state costs no further run.
     *
     * @param timer makes one run and returns its nanoseconds
     * @param hasRun whether the first run, which loads and links, has been made
     */
    static List<Long> collectSamples(LongSupplier timer, Duration timeout, boolean hasRun) throws Exception {
        long deadline = System.nanoTime() + timeout.toNanos();
        TimeSamples samples = new TimeSamples();
        if (!hasRun && samples.measure(timer) < LONG_RUN_NANOS) {
            samples.discard();
        }
        boolean mayRetry = true;
        while (true) {
            boolean isWarmUp = System.nanoTime() - deadline < 0;
            if (!runWindow(() -> samples.measure(timer)) && isWarmUp) {
                samples.discard();
            } else if (samples.isSufficient()) {
                if (!mayRetry || !samples.suggestsRecompilation()) {
                    return samples.toList();
                }
                mayRetry = false;
                samples.discard();
            }
        }
    }

    /**
     * Calls {@code program} for one window, and returns whether the host was idle. The compiler reports a compilation
     * only when it has ended. One that is under way shows as CPU time beyond the time elapsed, since the program is one
     * thread.
     */
    private static boolean runWindow(Callable<?> program) throws Exception {
        long compiledBefore = getCompilationNanos();
        long cpuBefore = getCpuNanos();
        long start = System.nanoTime();
        long elapsed;
        do {
            program.call();
            elapsed = System.nanoTime() - start;
        } while (elapsed < WINDOW.toNanos());
        long compiling = Math.max(getCompilationNanos() - compiledBefore, getCpuNanos() - cpuBefore - elapsed);
        return compiling < IDLE_SHARE * elapsed;
    }

    private static long getCompilationNanos() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : TimeUnit.MILLISECONDS.toNanos(compiler.getTotalCompilationTime());
    }

    private static long getCpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
