package twinvm.benchmarks.results;

import java.io.Serializable;
import twinvm.workbench.InputException;

/**
 * How long each engine is measured on each program.
 *
 * @param forks fresh host JVMs
 * @param warmupMillis unmeasured running in each fork, after JIT steady state
 * @param iterations measured periods in each fork
 * @param iterationMillis the minimum length of one period; it ends with the call that exceeds it
 */
public record MeasurementOptions(int forks, long warmupMillis, int iterations, long iterationMillis)
        implements Serializable {
    /** For results that will be published. */
    public static final MeasurementOptions THOROUGH = new MeasurementOptions(3, 1_500, 5, 500);

    /** For a rough estimate. */
    public static final MeasurementOptions QUICK = new MeasurementOptions(1, 300, 3, 120);

    /** The timeout for JIT steady state, as a multiple of the warm-up time. */
    private static final int STEADY_STATE_TIMEOUT_FACTOR = 20;

    /** An interpreter written in assembler or C++ only has to load and link the program. */
    private static final double NATIVE_INTERPRETER_WARMUP = 0.25;

    /** Requires enough samples to estimate a variance. */
    public MeasurementOptions {
        if (forks < 1 || iterations < 2 || warmupMillis < 0 || iterationMillis < 1) {
            throw new InputException("A benchmark needs at least 1 fork and 2 iterations of at least 1 ms,"
                    + " and its warm-up cannot be negative");
        }
    }

    MeasurementOptions withForks(int count) {
        return new MeasurementOptions(count, warmupMillis, iterations, iterationMillis);
    }

    /** The warm-up that this engine gets in each fork. */
    public long getWarmupMillis(BenchmarkEngine engine) {
        return engine.usesHostJit() ? warmupMillis : Math.round(warmupMillis * NATIVE_INTERPRETER_WARMUP);
    }

    /** The timeout for JIT steady state, which precedes the warm-up. */
    public long getSteadyStateTimeoutMillis() {
        return STEADY_STATE_TIMEOUT_FACTOR * warmupMillis;
    }

    public long getSteadyStateTimeoutMillis(BenchmarkEngine engine) {
        return engine.usesHostJit() ? getSteadyStateTimeoutMillis() : 0;
    }
}
