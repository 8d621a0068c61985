package twinvm.lecture.stepper;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.lecture.MessageCatalog;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.VariableRange;
import twinvm.workbench.text.TextWidth;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TracedMethod;

/** One machine's column in the terminal view: the dispatch count, the instruction and its effect. */
final class TraceColumn {
    private static final int MAX_EFFECT_WIDTH = 20;
    private static final int EFFECT_COLUMN = 34;

    private final MachineTrace trace;
    private final int width;
    private final int counterWidth;
    private final MessageCatalog messages;
    private int dispatchCount;

    TraceColumn(MachineTrace trace, int width, MessageCatalog messages) {
        this.trace = trace;
        this.width = width;
        this.counterWidth = Integer.toString(trace.steps().size()).length() + 2;
        this.messages = messages;
    }

    String formatHeading() {
        String level = Objects.toString(trace.run().configuration().code(), "");
        return fitToWidth(MachineDefinition.formatVariant(
                        messages.getMessage(getMachineKey()),
                        trace.run().configuration().parameters())
                + " (" + messages.formatMessage(getMachineKey() + ".code", Map.of("level", level)) + ")");
    }

    /** Formats the dispatch count of the steps formatted so far. */
    String formatTotal() {
        return fitToWidth(messages.formatMessage(
                "text.total", Map.of("machine", messages.getMessage(getMachineKey()), "count", dispatchCount)));
    }

    private String getMachineKey() {
        return "machine." + trace.getMachine().getName();
    }

    /** Formats this column beside the unpaired step at {@code index} of {@code other}: the responsible pass, if any. */
    String formatUnpaired(MachineTrace other, int index) {
        TraceStep step = other.steps().get(index);
        String pass = other.getMethod(step)
                .passes()
                .generated()
                .get(other.getFrame(step).instructionIndex());
        return fitToWidth(
                pass == null
                        ? ""
                        : " ".repeat(counterWidth) + messages.formatMessage("text.pass", Map.of("pass", pass)));
    }

    /** Formats the step at {@code index} and counts its dispatch, so it must be called once for each step, in order. {@code variable} is the source variable that the step assigns. */
    String formatStep(int index, @Nullable VariableRange variable) {
        TraceStep step = trace.steps().get(index);
        InstructionView instruction = trace.getInstruction(step);
        String counter = step.isCounted() ? Integer.toString(++dispatchCount) : "";
        String start = TextWidth.padLeft(counter, counterWidth) + " " + TextWidth.padLeft(instruction.address(), 4)
                + ": " + TextWidth.escapeControls(instruction.text());
        String effect = TextWidth.escapeControls(formatEffect(step, index, variable));
        int availableWidth =
                width - Math.min(TextWidth.measureWidth(effect), MAX_EFFECT_WIDTH) - (effect.isEmpty() ? 0 : 2);
        return fitToWidth((TextWidth.padRight(TextWidth.truncate(start, availableWidth), EFFECT_COLUMN) + "  " + effect)
                .stripTrailing());
    }

    private String fitToWidth(String text) {
        return TextWidth.padRight(TextWidth.truncate(text, width), width);
    }

    private String formatEffect(TraceStep step, int index, @Nullable VariableRange variable) {
        if (!step.isCounted()) {
            return messages.getMessage("text.restarts");
        }
        List<String> parts = new ArrayList<>();
        FrameSnapshot after = trace.findFrameAfter(index);
        TracedMethod method = trace.getMethod(step);
        int[] writes = trace.getInstruction(step).writes();
        if (step.writtenValues().length > 0 && writes[0] < method.localCount()) {
            int value = step.writtenValues()[0];
            String text = variable == null || value < 0
                    ? trace.formatValue(value, index + 1)
                    : formatAsDeclaredType(trace.formatRawValue(value), variable.descriptor());
            parts.add((variable == null ? formatCellName(writes[0], method.localCount()) : variable.name()) + " = "
                    + text);
        } else if (step.writtenValues().length > 0 && after != null) {
            parts.add(formatOperandStack(after, method.localCount(), index + 1));
        }
        if (step.callee() != TraceStep.NONE
                && trace.methods().get(step.callee()).isNative()) {
            parts.add(messages.getMessage("text.native"));
        } else if (step.callee() != TraceStep.NONE
                && trace.methods().get(step.callee()).instructions().isEmpty()) {
            parts.add(messages.formatMessage("text.library", Map.of("count", step.libraryInstructions())));
        }
        return String.join(" ", parts);
    }

    /** Formats the operand stack, omitting values from the bottom until it fits {@code MAX_EFFECT_WIDTH}. */
    private String formatOperandStack(FrameSnapshot frame, int locals, int position) {
        List<String> values = Arrays.stream(frame.cells())
                .skip(locals)
                .mapToObj(value -> trace.formatValue(value, position))
                .filter(text -> !text.equals(MachineTrace.SECOND_HALF))
                .toList();
        String text = values.toString();
        for (int first = 1; first < values.size() && TextWidth.measureWidth(text) > MAX_EFFECT_WIDTH; first++) {
            text = "[.., " + String.join(", ", values.subList(first, values.size())) + "]";
        }
        return text;
    }

    /** Returns the source variable that the step at {@code index} assigns, or null. */
    @Nullable
    VariableRange findAssignedVariable(int index) {
        TraceStep step = trace.steps().get(index);
        FrameSnapshot after = trace.findFrameAfter(index);
        if (after == null || step.writtenValues().length == 0) {
            return null;
        }
        return trace.getMethod(step).variables().stream()
                .filter(variable ->
                        variable.cell() == trace.getInstruction(step).writes()[0])
                .filter(variable ->
                        variable.start() <= after.instructionIndex() && after.instructionIndex() < variable.end())
                .findFirst()
                .orElse(null);
    }

    /** Frames hold a boolean or a char as an int. */
    private static String formatAsDeclaredType(String value, String descriptor) {
        return switch (descriptor) {
            case "Z" -> Boolean.toString(!value.equals("0"));
            case "C" -> value.matches("\\d+") ? "'" + (char) Integer.parseInt(value) + "'" : value;
            default -> value;
        };
    }

    private String formatCellName(int cell, int cellCount) {
        FrameDisplay display = trace.getMachine().getInstructionSet().getFrameDisplay();
        return display.cellPrefix().isEmpty()
                ? messages.formatMessage("frame.local", Map.of("cell", cell))
                : display.formatCell(cell, cellCount);
    }
}
