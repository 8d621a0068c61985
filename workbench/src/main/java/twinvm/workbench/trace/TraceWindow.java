package twinvm.workbench.trace;

import org.jspecify.annotations.Nullable;
import twinvm.workbench.program.MethodFilter;

/**
 * The part of a run to record. Step counts refer to the reference machine, and include only the steps that {@code
 * methods} and {@code includesLibrary} select.
 *
 * @param methods unless it matches all methods, steps are recorded only while a matching method is on the stack
 * @param stepsToSkip recording starts at the first branch or return after this many steps
 * @param includesLibrary whether the class library's instructions and fields are recorded too
 * @param runsToCompletion whether the program continues after the last recorded step, instead of being halted
 * @param trigger if not null, recording starts shortly before the first such event after {@code stepsToSkip} steps
 */
public record TraceWindow(
        MethodFilter methods,
        long stepsToSkip,
        int maxSteps,
        boolean includesLibrary,
        boolean runsToCompletion,
        @Nullable TraceTrigger trigger) {
    /** The upper bound of {@code maxSteps}. A larger trace exceeds a browser's memory. */
    public static final int MAX_STEPS = 1_000_000;

    /** Creates a window without a trigger. */
    public TraceWindow(
            MethodFilter methods, long stepsToSkip, int maxSteps, boolean includesLibrary, boolean runsToCompletion) {
        this(methods, stepsToSkip, maxSteps, includesLibrary, runsToCompletion, null);
    }
}
