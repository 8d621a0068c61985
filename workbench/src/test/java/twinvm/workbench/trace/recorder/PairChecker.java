package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import twinvm.dispatch.operations.Operation;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;

/** Compares the steps that a trace's synchronization points put side by side. */
final class PairChecker {
    final List<String> failures = new ArrayList<>();
    int pairCount;
    int variableCount;

    private final MachineTrace reference;
    private final MachineTrace aligned;
    private final Map<String, AlignmentRole> referenceRoles = new HashMap<>();

    PairChecker(Trace trace) {
        reference = trace.machineTraces().getFirst();
        aligned = trace.machineTraces().getLast();
        reference.methods().stream()
                .flatMap(method -> method.instructions().stream())
                .forEach(instruction -> referenceRoles.put(instruction.site(), AlignmentRole.of(instruction)));
        int[] syncPoints = trace.syncPoints();
        for (int index = 0; index < syncPoints.length; index++) {
            AlignmentRole role = AlignmentRole.of(getInstruction(aligned, index));
            int groupStart = index == 0 ? 0 : syncPoints[index - 1];
            if (role == AlignmentRole.RESULT) {
                continue;
            } else if (syncPoints[index] == groupStart) {
                checkUnpaired(index, role);
                continue;
            }
            int other = syncPoints[index] - 1;
            boolean endsWithStore = !getInstruction(reference, other)
                    .site()
                    .equals(getInstruction(aligned, index).site());
            checkPair(endsWithStore ? other - 1 : other, index, role);
        }
    }

    private void checkPair(int other, int index, AlignmentRole role) {
        pairCount++;
        List<String> results = formatResults(aligned, index);
        List<String> otherResults = formatResults(reference, other);
        if (!getInstruction(reference, other)
                        .site()
                        .equals(getInstruction(aligned, index).site())
                || (!otherResults.isEmpty() && !otherResults.containsAll(results))) {
            addFailure(index, "result %s is paired with %s".formatted(results, otherResults));
        }
        if (role == AlignmentRole.BRANCH && !formatOperands(aligned, index).equals(formatOperands(reference, other))) {
            addFailure(
                    index,
                    "test of %s is paired with a test of %s"
                            .formatted(formatOperands(aligned, index), formatOperands(reference, other)));
        }
        // Only here are both machines at one source position. Elsewhere the page names a cell by comparing values.
        if (role.isEffect() || role == AlignmentRole.COMPUTE) {
            Map<String, String> expected = readVariables(reference, other);
            readVariables(aligned, index).forEach((name, value) -> {
                variableCount++;
                if (!value.equals(expected.getOrDefault(name, value))) {
                    addFailure(index, "%s is %s, expected %s".formatted(name, value, expected.get(name)));
                }
            });
        }
    }

    /** An instruction with an effect is paired, unless the page can name the pass that changed it, or it is part of the expansion of another, such as {@code multianewarray}. */
    private void checkUnpaired(int index, AlignmentRole role) {
        TraceStep step = aligned.steps().get(index);
        // The handler that releases the monitor of a synchronized method has no bytecode.
        boolean isRethrow = role == AlignmentRole.SIDE_EFFECT
                && index > 0
                && getInstruction(aligned, index - 1).opcode().getOperation() == Operation.EXIT_MONITOR;
        if (role.isEffect()
                && !isRethrow
                && step.isCounted()
                && referenceRoles.get(getInstruction(aligned, index).site()) == role
                && !aligned.getMethod(step)
                        .passes()
                        .generated()
                        .containsKey(aligned.getFrame(step).instructionIndex())) {
            addFailure(index, "has no pair and no pass");
        }
    }

    private void addFailure(int index, String message) {
        InstructionView instruction = getInstruction(aligned, index);
        failures.add("step %d, %s at %s: %s".formatted(index, instruction.text(), instruction.site(), message));
    }

    private static InstructionView getInstruction(MachineTrace trace, int index) {
        return trace.getInstruction(trace.steps().get(index));
    }

    private static Map<String, String> readVariables(MachineTrace trace, int index) {
        FrameSnapshot frame = trace.getFrame(trace.steps().get(index));
        Map<String, String> values = new HashMap<>();
        trace.methods().get(frame.method()).variables().stream()
                .filter(variable ->
                        variable.start() <= frame.instructionIndex() && frame.instructionIndex() < variable.end())
                .forEach(variable -> values.put(variable.name(), formatValue(trace, frame.cells()[variable.cell()])));
        return values;
    }

    private static List<String> formatResults(MachineTrace trace, int index) {
        return Arrays.stream(trace.steps().get(index).writtenValues())
                .mapToObj(value -> formatValue(trace, value))
                .toList();
    }

    /** Omits the constants that an opcode may imply: {@code x >= 1} is the test {@code x > 0}. */
    private static List<String> formatOperands(MachineTrace trace, int index) {
        int[] cells = trace.getFrame(trace.steps().get(index)).cells();
        InstructionView branch = getInstruction(trace, index);
        Stream<String> literal = branch.opcode().getHandler().toString().endsWith("literal):jump")
                ? Stream.of(branch.operand().split(",")[0])
                : Stream.empty();
        return Stream.concat(Arrays.stream(branch.reads()).mapToObj(cell -> formatValue(trace, cells[cell])), literal)
                .filter(text -> !text.matches("0|-?1"))
                .sorted()
                .toList();
    }

    private static String formatValue(MachineTrace trace, int value) {
        return value < 0
                ? trace.heap().getObject(-value).type()
                : trace.formatRawValue(value).replace("null", "0");
    }
}
