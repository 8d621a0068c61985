package twinvm.workbench.trace.recorder;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.operations.Operation;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.TraceStep;

/** Describes the steps of one trace by keys that are equal on all machines for steps that do the same work. */
final class StepKeys {
    /** The source instruction that a step implements, and the thread that executes it. */
    record SiteKey(String thread, String site, boolean counted) {}

    private record WorkKey(SiteKey site, Object kind, List<String> values) {}

    private final MachineTrace trace;
    private final AlignmentRole[] roles;

    StepKeys(MachineTrace trace) {
        this.trace = trace;
        Map<InstructionView, AlignmentRole> roleCache = new IdentityHashMap<>();
        roles = trace.steps().stream()
                .map(step -> roleCache.computeIfAbsent(trace.getInstruction(step), AlignmentRole::of))
                .toArray(AlignmentRole[]::new);
    }

    int getStepCount() {
        return roles.length;
    }

    AlignmentRole getRole(int index) {
        return roles[index];
    }

    InstructionView getInstruction(int index) {
        return trace.getInstruction(trace.steps().get(index));
    }

    SiteKey createSiteKey(int index) {
        TraceStep step = trace.steps().get(index);
        return new SiteKey(
                trace.threads().get(step.thread()).name(), getInstruction(index).site(), step.isCounted());
    }

    /** Returns the key of a call with its arguments, or null for any other step. */
    @Nullable
    Object createCallKey(int index) {
        return roles[index] == AlignmentRole.CALL
                ? new WorkKey(createSiteKey(index), roles[index], formatOperands(index))
                : null;
    }

    /** Returns the key of a computation with its result, or of a branch, return or store with its operands. */
    @Nullable
    Object createValueKey(int index) {
        return switch (roles[index]) {
            case COMPUTE ->
                new WorkKey(createSiteKey(index), getInstruction(index).opcode().getCategory(), formatResults(index));
            case BRANCH -> new WorkKey(createSiteKey(index), roles[index], formatCondition(index));
            case RETURN, SIDE_EFFECT -> new WorkKey(createSiteKey(index), roles[index], formatOperands(index));
            default -> null;
        };
    }

    /**
     * Returns a key without values, or null unless the step has an effect and no pass changed its instruction. Its
     * values can differ between the machines, as identity hash codes do.
     */
    @Nullable
    Object createEffectKey(int index) {
        TraceStep step = trace.steps().get(index);
        boolean isUnchanged = !trace.getMethod(step)
                .passes()
                .generated()
                .containsKey(trace.getFrame(step).instructionIndex());
        return roles[index].isEffect() && isUnchanged
                ? new WorkKey(createSiteKey(index), roles[index], List.of())
                : null;
    }

    /** Formats the condition of a branch as {@code a < b} or {@code a == b}. A negated or mirrored one is equal. */
    private List<String> formatCondition(int index) {
        List<String> operands = formatOperands(index);
        if (operands.isEmpty()) {
            return operands;
        }
        String left = operands.getFirst();
        String right = operands.size() > 1 ? operands.get(1) : findComparedLiteral(getInstruction(index));
        Operation operation = getInstruction(index).opcode().getHandler().getOperation();
        return switch (operation) {
            case IS_LESS, IS_GREATER_OR_EQUAL, IS_NEGATIVE, IS_NOT_NEGATIVE -> List.of(left, "<", right);
            case IS_GREATER, IS_LESS_OR_EQUAL, IS_POSITIVE, IS_NOT_POSITIVE -> List.of(right, "<", left);
            case IS_EQUAL, IS_NOT_EQUAL, IS_ZERO, IS_NOT_ZERO ->
                Stream.of(left, right).sorted().toList();
            default -> operands;
        };
    }

    /** The second operand of a branch that reads one cell: its literal, which precedes its target, or else 0. */
    private static String findComparedLiteral(InstructionView branch) {
        int end = branch.operand().indexOf(',');
        return end < 0 ? "0" : branch.operand().substring(0, end);
    }

    private List<String> formatOperands(int index) {
        int[] cells = trace.getFrame(trace.steps().get(index)).cells();
        return Arrays.stream(getInstruction(index).reads())
                .mapToObj(cell -> formatValue(cells[cell]))
                .toList();
    }

    List<String> formatResults(int index) {
        return Arrays.stream(trace.steps().get(index).writtenValues())
                .mapToObj(this::formatValue)
                .toList();
    }

    /** An object is represented by its type, because a machine that eliminates allocations numbers objects differently. */
    private String formatValue(int value) {
        if (value < 0) {
            return trace.heap().getObject(-value).type();
        }
        String text = trace.formatRawValue(value);
        // An untyped constant can be null, 0 and 0.0.
        return text.equals("null") || text.equals("0.0") ? "0" : text;
    }
}
