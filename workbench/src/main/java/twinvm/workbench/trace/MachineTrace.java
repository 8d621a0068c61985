package twinvm.workbench.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.view.InstructionView;

/**
 * The recording of one machine's run.
 *
 * @param run the counters of the whole run, including the instructions outside the window
 * @param skippedSteps the number of steps before the window
 * @param truncated whether the program had not terminated at the end of the window
 * @param valueTexts the formatted primitive values
 * @param rawValues for each of those, the value that has the same bits as an int if it is a boolean or a char, or else
 *     itself
 */
public record MachineTrace(
        Run run,
        long skippedSteps,
        boolean truncated,
        List<String> valueTexts,
        List<Integer> rawValues,
        List<TracedMethod> methods,
        List<FrameSnapshot> frames,
        List<TraceStep> steps,
        List<ThreadHistory> threads,
        HeapHistory heap,
        List<ClassHistory> classes,
        List<OutputChunk> output) {

    /** The text of the second cell of a long or a double. */
    public static final String SECOND_HALF = "〃";

    /** Text that the guest wrote to its standard output or error. */
    public record OutputChunk(int position, String text, boolean error) {}

    public MachineDefinition getMachine() {
        return Machines.get(run.configuration());
    }

    /** Whether the run ended in a deadlock. */
    public boolean isDeadlocked() {
        return run.stop() != null && run.stop().reason() == Stop.Reason.DEADLOCK;
    }

    /** Returns the top frame before {@code step}. */
    public FrameSnapshot getFrame(TraceStep step) {
        return frames.get(step.frame());
    }

    public TracedMethod getMethod(TraceStep step) {
        return methods.get(getFrame(step).method());
    }

    public InstructionView getInstruction(TraceStep step) {
        return getMethod(step).instructions().get(getFrame(step).instructionIndex());
    }

    /** Returns the thread's top frame after the step at {@code index}, or null if it is outside the recorded code. */
    public @Nullable FrameSnapshot findFrameAfter(int index) {
        int thread = steps.get(index).thread();
        TraceStep next = index + 1 < steps.size() ? steps.get(index + 1) : null;
        if (next != null && next.thread() == thread && !next.afterGap()) {
            return getFrame(next);
        }
        return threads.get(thread).stateChanges().stream()
                .filter(change -> change.position() == index + 1 && change.frame() != TraceStep.NONE)
                .map(change -> frames.get(change.frame()))
                .findFirst()
                .orElse(null);
    }

    /** Formats {@code value} as of {@code position}, such as {@code 30}, {@code "miaow"} or {@code Cat#2}. */
    public String formatValue(int value, int position) {
        if (value >= 0) {
            return valueTexts.get(value);
        }
        ObjectHistory object = heap.getObject(-value);
        return object.contents().stream()
                .filter(contents -> object.type().equals("String") && contents.position() <= position)
                .reduce((earlier, later) -> later)
                .map(ContentSnapshot::summary)
                .orElse(object.name());
    }

    /** Formats the primitive {@code value}, a boolean or a char as an int. The text is equal on all machines. */
    public String formatRawValue(int value) {
        return valueTexts.get(rawValues.get(value));
    }

    /** Returns a copy with only the first {@code count} steps. */
    public MachineTrace withStepLimit(int count) {
        return new MachineTrace(
                run,
                skippedSteps,
                truncated,
                valueTexts,
                rawValues,
                methods,
                frames,
                steps.subList(0, count),
                threads,
                heap,
                classes,
                output);
    }
}
