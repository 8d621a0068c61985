package twinvm.workbench.trace.recorder;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.TraceTrigger;
import twinvm.workbench.trace.TraceWindow;

/**
 * Decides which steps are inside the trace window. The <em>leader</em>, usually the reference machine, counts steps. A
 * <em>follower</em> executes a different number of steps, so its window starts when it executes a source instruction
 * more often than the leader had at its start. The optimizer omits executions of some instructions, such as the test
 * of an unrolled loop, so no single instruction is reliable.
 *
 * <p>A window with a trigger needs an earlier <em>search</em> run, which records nothing and finds the trigger's step.
 */
final class TraceWindowFilter {
    /** The maximum number of steps that the leader searches for a branch or a return. */
    private static final int SEARCH_STEPS = 10_000;

    /** An upper bound on the steps of one machine for each step of another. */
    private static final int MAX_STEP_RATIO = 8;

    /** The maximum number of steps that are recorded before a trigger. */
    private static final int STEPS_BEFORE_TRIGGER = 200;

    /** A source instruction. A pass gives an added instruction the site of another, so the operation distinguishes them. */
    private record Site(String name, @Nullable Object operation) {}

    /** The n-th execution of a branch or a return. Every machine executes these, and never restarts one. */
    private record SyncPoint(Site site, long execution) {}

    /** The state of the window, in chronological order. */
    enum Phase {
        BEFORE,
        OPEN,
        /** Recording has ended, but the final synchronization point has not been reached. */
        CLOSING,
        CLOSED
    }

    private final TraceWindow window;
    private final @Nullable TraceWindowFilter leaderFilter;
    private final Map<Site, Long> executionCounts = new HashMap<>();
    private Phase phase = Phase.BEFORE;
    private Map<Site, Long> countsBeforeWindow = Map.of();
    private @Nullable SyncPoint end;
    private boolean isSearching;
    private boolean isTriggerBeforeWindow;
    private long triggerStep = -1;
    private long earliestStart;
    private long latestStart;
    private long skippedSteps;
    private long stepsAfterWindow;

    /** {@code leaderFilter} is the filter of the leader's completed run, or null for that run itself. */
    TraceWindowFilter(TraceWindow window, @Nullable TraceWindowFilter leaderFilter) {
        this.window = window;
        this.leaderFilter = leaderFilter;
        setStartRange(leaderFilter == null ? window.stepsToSkip() : leaderFilter.earliestStart, SEARCH_STEPS);
    }

    /** Creates the filter of the search run for the trigger of {@code window}. */
    static TraceWindowFilter createSearch(TraceWindow window) {
        TraceWindowFilter search = new TraceWindowFilter(window, null);
        search.isSearching = true;
        search.phase = Phase.BEFORE;
        return search;
    }

    /** Returns a leader's filter for the machine of this completed run, or null if the trigger did not occur. */
    @Nullable
    TraceWindowFilter createFilterAroundTrigger() {
        if (triggerStep < 0) {
            return null;
        }
        int leadingSteps = Math.min(STEPS_BEFORE_TRIGGER, window.maxSteps() / 2);
        TraceWindowFilter filter = new TraceWindowFilter(window, null);
        filter.setStartRange(Math.max(0, triggerStep - leadingSteps), leadingSteps * 3 / 4);
        return filter;
    }

    private void setStartRange(long firstStep, int stepCount) {
        earliestStart = firstStep;
        latestStart = firstStep + stepCount;
        phase = firstStep == 0 ? Phase.OPEN : Phase.BEFORE;
    }

    /** Called when an exception of class {@code type} reaches the traced code. */
    void observeException(GuestClass type) {
        if (window.trigger() instanceof TraceTrigger.Thrown(String className)) {
            for (GuestClass ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
                if (("." + ancestor.getJavaName()).replace('$', '.').endsWith("." + className.replace('$', '.'))) {
                    markTrigger();
                }
            }
        }
    }

    void observeCollection(int number) {
        if (window.trigger() instanceof TraceTrigger.Collection(int firstNumber) && number >= firstNumber) {
            markTrigger();
        }
    }

    private void markTrigger() {
        if (triggerStep < 0 && skippedSteps > window.stepsToSkip()) {
            triggerStep = skippedSteps - 1;
            isTriggerBeforeWindow = phase == Phase.BEFORE;
        }
    }

    /** Whether the trigger is an exception that this run threw before its window, as a smaller stack causes. */
    boolean hasThrownBeforeWindow() {
        return window.trigger() instanceof TraceTrigger.Thrown && window.stepsToSkip() == 0 && isTriggerBeforeWindow;
    }

    /** Counts an instruction that is about to execute, and returns whether it is inside the window. */
    boolean acceptInstruction(InstructionView instruction, AlignmentRole role, int recordedSteps) {
        Site site = new Site(
                instruction.site(),
                role == AlignmentRole.COMPUTE ? instruction.opcode().getOperation() : role);
        // The translator places moves and jumps freely.
        long execution =
                role.isEffect() || role == AlignmentRole.COMPUTE ? executionCounts.merge(site, 1L, Long::sum) : 0;
        SyncPoint syncPoint =
                role == AlignmentRole.BRANCH || role == AlignmentRole.RETURN ? new SyncPoint(site, execution) : null;
        if (isSearching) {
            // Later runs replay the host I/O of the search run, so it continues past the end of the window.
            phase = triggerStep >= 0 && skippedSteps > triggerStep + window.maxSteps() ? Phase.CLOSED : phase;
        } else if (leaderFilter == null) {
            advanceLeader(site, syncPoint, recordedSteps);
        } else if (phase == Phase.BEFORE && leaderFilter.isAfterStart(site, execution)) {
            phase = Phase.OPEN;
        } else {
            advanceFollower(leaderFilter, syncPoint, recordedSteps);
        }
        skippedSteps += phase == Phase.BEFORE ? 1 : 0;
        return phase == Phase.OPEN;
    }

    private boolean isAfterStart(Site site, long execution) {
        return executionCounts.containsKey(site) && execution > countsBeforeWindow.getOrDefault(site, 0L);
    }

    private void advanceLeader(Site site, @Nullable SyncPoint syncPoint, int recordedSteps) {
        if (phase == Phase.BEFORE
                && skippedSteps >= earliestStart
                && (syncPoint != null || skippedSteps >= latestStart)) {
            countsBeforeWindow = new HashMap<>(executionCounts);
            countsBeforeWindow.computeIfPresent(site, (_, count) -> count - 1);
            phase = Phase.OPEN;
        } else if (phase == Phase.OPEN && recordedSteps >= window.maxSteps()) {
            phase = Phase.CLOSING;
        }
        if (phase == Phase.CLOSING && (syncPoint != null || ++stepsAfterWindow > SEARCH_STEPS)) {
            end = syncPoint;
            phase = Phase.CLOSED;
        }
    }

    private void advanceFollower(TraceWindowFilter leader, @Nullable SyncPoint syncPoint, int recordedSteps) {
        if (phase == Phase.BEFORE
                ? exceedsStepLimit(skippedSteps, leader.skippedSteps)
                : exceedsStepLimit(recordedSteps, window.maxSteps())) {
            phase = Phase.CLOSED;
        } else if (syncPoint != null && syncPoint.equals(leader.end)) {
            phase = Phase.CLOSED;
        }
    }

    private static boolean exceedsStepLimit(long steps, long leaderSteps) {
        return steps > MAX_STEP_RATIO * leaderSteps + SEARCH_STEPS;
    }

    /** Closes the window early. */
    void close() {
        phase = phase == Phase.OPEN && leaderFilter == null ? Phase.CLOSING : Phase.CLOSED;
    }

    Phase getPhase() {
        return phase;
    }

    /** Returns the number of steps before the window. */
    long getSkippedSteps() {
        return skippedSteps;
    }
}
