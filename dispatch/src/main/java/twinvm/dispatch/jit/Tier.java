package twinvm.dispatch.jit;

import twinvm.runtime.threads.GuestThread;

/**
 * How the host JIT compiles a generated class. HotSpot normally compiles a method with profiling first, which makes it
 * more than twice as slow, and then with its slow optimizing compiler. Only long-running code repays both.
 */
enum Tier {
    /**
     * Compiled once by HotSpot's C1, without profiling, before it is first entered. It needs the launchers' host flags.
     *
     * <p>HotSpot has no command for that. But it does so for a method that is excluded from C2 and reaches C2's
     * threshold before C1's. The flags exclude these classes and scale their thresholds. A loop in the first warm-up
     * call then reaches C2's threshold, which counts back edges, while C1's still needs more calls.
     */
    BASELINE("Baseline_"),

    /** Left to the host's normal policy. */
    OPTIMIZED("Optimized_");

    /** The calls and loop iterations after which baseline code is generated again as optimized code. */
    static final int PROMOTION_THRESHOLD = 500_000;

    /** The same for a callee of code that is being promoted. */
    static final int CALLEE_PROMOTION_THRESHOLD = PROMOTION_THRESHOLD / 32;

    /** Set with the flags that {@link #BASELINE} needs. */
    static final boolean HAS_BASELINE = Boolean.getBoolean("twinvm.jit.baseline");

    /** Enough for C2's threshold, but too few for on-stack replacement. */
    private static final int BASELINE_WARM_UP_ITERATIONS = 450;

    /** One call loops, the next finds the method excluded from C2, and the last waits for C1. */
    private static final int BASELINE_WARM_UP_CALLS = 3;

    private static final int OPTIMIZED_WARM_UP_CALLS = 256;

    /** The prefix of the class name, which the host flags match. */
    final String classPrefix;

    Tier(String classPrefix) {
        this.classPrefix = classPrefix;
    }

    /** Makes the host JIT compile {@code code}. The calls read {@code thread}, and have no effect on it. */
    void warmUp(CompiledCode code, GuestThread thread, boolean hasLoop) {
        int callCount;
        if (this == BASELINE) {
            code.warmUpIterations = BASELINE_WARM_UP_ITERATIONS;
            callCount = BASELINE_WARM_UP_CALLS;
        } else {
            // Until it has counted a few hundred calls, the host interprets loops more slowly than the switch loop.
            callCount = hasLoop && !HAS_BASELINE ? OPTIMIZED_WARM_UP_CALLS : 0;
        }
        for (int i = 0; i < callCount; i++) {
            code.callWithPadding(thread, CompiledCode.WARM_UP_FP, 0, 0, 0, 0);
        }
    }
}
