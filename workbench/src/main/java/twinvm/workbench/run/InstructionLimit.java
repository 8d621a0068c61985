package twinvm.workbench.run;

import java.util.ArrayList;
import java.util.List;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.interpreter.Interpreter;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Restart;
import twinvm.runtime.threads.Scheduler;

/**
 * Stops a guest after exactly so many instructions. The guest runs at full speed until the limit could be reached
 * before the scheduler's next poll. From then on this probe steps it.
 */
final class InstructionLimit implements Probe {
    /** Library methods are long, but their paths from one call, store or backward jump to the next are short. */
    private static final long LIBRARY_PATH_LENGTH = 50;

    private final long limit;
    private final Interpreter interpreter;
    private final Scheduler scheduler;
    private final Runnable stop;
    private final List<Probe> otherProbes;

    /** Exact while stepping; before that, an upper bound as of the latest poll. */
    private long executed;

    // In instructions, among the application methods that have been prepared.
    private long maxMethodLength = LIBRARY_PATH_LENGTH;
    private long maxLoopLength = LIBRARY_PATH_LENGTH;

    private boolean stepping;

    InstructionLimit(long limit, Interpreter interpreter, Scheduler scheduler, Runnable stop, List<Probe> otherProbes) {
        this.limit = limit;
        this.interpreter = interpreter;
        this.scheduler = scheduler;
        this.stop = stop;
        this.otherProbes = otherProbes;
    }

    /** Call before the program starts. */
    void attach() {
        scheduler.addPollListener(this::poll);
        interpreter.setPrepareListener(this::measureMethod);
        if (!otherProbes.isEmpty() || isNearLimit()) {
            startStepping();
        }
    }

    private long getMaxInstructionsPerPoll() {
        return Scheduler.EVENTS_PER_POLL * maxMethodLength + Scheduler.BACK_EDGES_PER_POLL * maxLoopLength;
    }

    private boolean isNearLimit() {
        return limit - executed <= getMaxInstructionsPerPoll();
    }

    private void measureMethod(DecodedMethod code) {
        if (stepping || !code.getMethod().getOwner().isApplication()) {
            return;
        }
        maxMethodLength = Math.max(maxMethodLength, code.getInstructions().size());
        for (DecodedInstruction instruction : code.getInstructions()) {
            for (DecodedInstruction target : instruction.getTargets()) {
                maxLoopLength = Math.max(maxLoopLength, instruction.getOrdinal() - target.getOrdinal() + 1);
            }
        }
        if (isNearLimit()) {
            scheduler.runAtSafepoint(this::recount);
        }
    }

    private void poll() {
        if (!stepping) {
            executed += getMaxInstructionsPerPoll();
            if (isNearLimit()) {
                scheduler.runAtSafepoint(this::recount);
            }
        }
    }

    /** Adding up the counters visits all code, so it is done only when the upper bound is near the limit. */
    private void recount() {
        if (!stepping) {
            executed = interpreter.countInstructions();
            if (isNearLimit()) {
                startStepping();
            }
        }
    }

    private void startStepping() {
        stepping = true;
        List<Probe> probes = new ArrayList<>(otherProbes);
        probes.addFirst(this);
        interpreter.setProbe(otherProbes.isEmpty() ? this : new CompositeProbe(probes));
    }

    @Override
    public void beforeInstruction(GuestThread thread, DecodedInstruction instruction) {
        if (executed >= limit && instruction.isCounted()) {
            stop.run();
            throw Restart.withYield();
        }
    }

    @Override
    public void afterInstruction(GuestThread thread, DecodedInstruction instruction) {
        countInstruction(instruction);
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        countInstruction(instruction);
    }

    private void countInstruction(DecodedInstruction instruction) {
        executed += instruction.isCounted() ? 1 : 0;
    }
}
