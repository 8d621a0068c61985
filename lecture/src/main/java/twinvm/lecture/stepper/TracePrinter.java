package twinvm.lecture.stepper;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import twinvm.lecture.MessageCatalog;
import twinvm.workbench.machines.view.VariableRange;
import twinvm.workbench.text.TextWidth;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;

/**
 * Prints the lock-step view to a terminal: under each source line, the steps of the machines, aligned at their sync
 * points.
 */
public final class TracePrinter {
    /** The maximum line width, in columns. */
    public static final int WIDTH = 120;

    /** The number of steps that {@code trace} prints without {@code --steps}. */
    public static final int DEFAULT_MAX_STEPS = 1_000;

    private static final String DIVIDER = " | ";

    private final Trace trace;
    private final MessageCatalog messages;
    private final Consumer<String> out;
    private final MachineTrace reference;
    private final List<TraceColumn> columns;
    private final TraceEventQueue events;
    private String lastLocation = "";
    private int thread;

    private TracePrinter(Trace trace, MessageCatalog messages, Consumer<String> lines) {
        this.trace = trace;
        this.messages = messages;
        this.out = line -> lines.accept(
                TextWidth.truncate(TextWidth.escapeControls(line), WIDTH).stripTrailing());
        this.reference = trace.machineTraces().get(0);
        int count = trace.machineTraces().size();
        this.columns = trace.machineTraces().stream()
                .map(machineTrace ->
                        new TraceColumn(machineTrace, (WIDTH - DIVIDER.length() * (count - 1)) / count, messages))
                .toList();
        this.events = new TraceEventQueue(reference, messages);
    }

    /** Passes each line of the view to {@code lines}. */
    public static void print(Trace trace, MessageCatalog messages, Consumer<String> lines) {
        new TracePrinter(trace, messages, lines).printSteps();
    }

    /**
     * Prints only the output and the collections: those of the reference trace, or of each trace if their outputs
     * differ.
     */
    public static void printEvents(Trace trace, MessageCatalog messages, Consumer<String> lines) {
        TracePrinter text = new TracePrinter(trace, messages, lines);
        boolean outputsDiffer = trace.machineTraces().stream()
                        .map(TracePrinter::joinOutput)
                        .distinct()
                        .count()
                > 1;
        for (int index = 0; index < (outputsDiffer ? trace.machineTraces().size() : 1); index++) {
            if (outputsDiffer) {
                text.out.accept(text.columns.get(index).formatHeading());
            }
            for (String line : new TraceEventQueue(trace.machineTraces().get(index), messages)
                    .drainUpTo(Integer.MAX_VALUE, false)) {
                text.out.accept(outputsDiffer ? "  " + line : line);
            }
        }
    }

    private static String joinOutput(MachineTrace machineTrace) {
        return machineTrace.output().stream()
                .map(MachineTrace.OutputChunk::text)
                .collect(Collectors.joining());
    }

    private void printSteps() {
        if (!trace.window().methods().matchesAll()) {
            printNote(messages.formatMessage(
                    "window.method", Map.of("method", trace.window().methods().toString())));
        }
        if (reference.skippedSteps() > 0) {
            printNote(messages.formatMessage("window.from", Map.of("count", reference.skippedSteps())));
        }
        if (trace.isUnsynchronized()) {
            printNote(messages.getMessage("window.unsynchronized"));
        }
        printRow(columns.stream().map(TraceColumn::formatHeading).toList());
        int[] syncPoints = trace.syncPoints();
        int alignedStep = 0;
        for (int position = 0; position <= reference.steps().size(); position++) {
            while (alignedStep < syncPoints.length && syncPoints[alignedStep] == position) {
                String note =
                        columns.get(0).formatUnpaired(trace.machineTraces().getLast(), alignedStep);
                printRow(List.of(note, columns.get(1).formatStep(alignedStep++, null)));
            }
            events.drainUpTo(position, true).forEach(this::printNote);
            if (position < reference.steps().size()) {
                boolean isSyncPoint = alignedStep < syncPoints.length && syncPoints[alignedStep] == position + 1;
                printStep(position, isSyncPoint ? alignedStep++ : TraceStep.NONE);
            }
        }
        out.accept("");
        printRow(columns.stream().map(TraceColumn::formatTotal).toList());
        printNote(describeTermination());
    }

    private String describeTermination() {
        if (reference.isDeadlocked()) {
            return messages.getMessage("window.deadlock");
        }
        return reference.truncated()
                ? messages.formatMessage(
                                "window.truncated",
                                Map.of("count", reference.steps().size()))
                        + " (--from, --steps, --method)"
                : messages.formatMessage(
                        "window.exit", Map.of("status", reference.run().exitStatus()));
    }

    private void printStep(int position, int alignedStep) {
        TraceStep step = reference.steps().get(position);
        if (step.afterGap()) {
            printNote(messages.getMessage("text.gap"));
        }
        if (step.thread() != thread) {
            thread = step.thread();
            printNote(messages.formatMessage(
                    "text.thread",
                    Map.of("name", reference.threads().get(thread).name())));
            lastLocation = "";
        }
        printSourceLocation(step);
        // The reference trace defines the source position, and therefore the variable that both columns assign.
        VariableRange variable = columns.get(0).findAssignedVariable(position);
        List<String> cells = new ArrayList<>(List.of(columns.get(0).formatStep(position, variable)));
        if (columns.size() > 1) {
            cells.add(alignedStep == TraceStep.NONE ? "" : columns.get(1).formatStep(alignedStep, variable));
        }
        printRow(cells);
    }

    private void printSourceLocation(TraceStep step) {
        int line = reference.getInstruction(step).line();
        int source = reference.getMethod(step).sourceIndex();
        List<String> lines = source == TraceStep.NONE
                ? List.of()
                : trace.sources().get(source).lines();
        String text =
                line >= 1 && line <= lines.size() ? lines.get(line - 1).strip().replace('\t', ' ') : "";
        String location = reference.getMethod(step).name() + (line < 0 ? "" : ":" + line) + "  " + text;
        if (!location.equals(lastLocation)) {
            lastLocation = location;
            out.accept(location);
        }
    }

    private void printRow(List<String> cells) {
        out.accept(String.join(DIVIDER, cells));
    }

    private void printNote(String text) {
        out.accept("  * " + text);
    }
}
