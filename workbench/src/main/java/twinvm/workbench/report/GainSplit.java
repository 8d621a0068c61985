package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.List;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.TextTable;

/**
 * The difference in executed application instructions between the baseline and Dalvik, divided among its causes.
 *
 * @param instructions of each of {@link Machines#listGainSteps} at {@code level}
 */
record GainSplit(Optimisation level, List<Double> instructions) {

    /** The cause at index {@code i} is the difference between the steps {@code i} and {@code i + 1}. */
    enum Cause {
        OPTIMIZER,
        INSTRUCTION_SET,
        DALVIK_LIMITS
    }

    /** A split for each level at which all the machines ran; none unless the runs agree. */
    static List<GainSplit> listAll(Comparison comparison) {
        List<Run> runs = comparison.runs();
        return comparison.agree()
                ? listAll(
                        runs,
                        runs.stream()
                                .map(run -> (double) run.app().instructions())
                                .toList())
                : List.of();
    }

    /** The splits of the geometric means of {@code results}. */
    static List<GainSplit> listAll(List<WorkloadResult> results) {
        return MetricSummary.listAll(results).stream()
                .filter(summary -> summary.metric().group().equals(RunMetric.APP)
                        && summary.metric().key().equals(EnumNames.toCamelCase(CountMetric.INSTRUCTIONS)))
                .map(MetricSummary::computeGeometricMeans)
                .filter(means -> !means.isEmpty())
                .flatMap(means -> listAll(results.getFirst().comparison().runs(), means).stream())
                .toList();
    }

    private static List<GainSplit> listAll(List<Run> columns, List<Double> instructions) {
        List<Machine> steps = Machines.listGainSteps();
        // The count depends on neither the technique nor, among the columns of one command, the pass switches.
        List<Configuration> configurations = columns.stream()
                .map(run -> run.configuration().with(Dispatch.SWITCH).withPasses(List.of()))
                .toList();
        List<GainSplit> splits = new ArrayList<>();
        for (Optimisation level : Optimisation.values()) {
            List<Integer> indexes = steps.stream()
                    .map(machine -> configurations.indexOf(Configuration.of(machine, level)))
                    .toList();
            if (!indexes.contains(-1) && instructions.get(indexes.getFirst()) > 0) {
                splits.add(new GainSplit(
                        level, indexes.stream().map(instructions::get).toList()));
            }
        }
        return splits;
    }

    /** The change that {@code cause} makes, as a fraction of the baseline's instructions. Negative is a gain. */
    double computeShare(Cause cause) {
        int step = List.of(Cause.values()).indexOf(cause);
        return (instructions.get(step + 1) - instructions.get(step)) / instructions.getFirst();
    }

    /** A section for each of {@code splits}, with a row for each cause and one for their sum. */
    static TextTable createTable(List<GainSplit> splits) {
        List<String> names = Machines.listGainSteps().stream()
                .map(machine -> Machines.get(machine).getName())
                .toList();
        TextTable table = new TextTable(
                        List.of("", "from", "to", "instructions", "this step", "against " + names.getFirst()))
                .alignLeft(3);
        for (GainSplit split : splits) {
            table.addSection(
                    "Causes of the change in application instructions at " + EnumNames.toCamelCase(split.level));
            for (int step = 0; step < Cause.values().length; step++) {
                table.addRow("  " + getLabel(Cause.values()[step]), split.formatCells(names, step, step + 1));
            }
            table.addRow("  sum", split.formatCells(names, 0, names.size() - 1));
        }
        return table;
    }

    private List<String> formatCells(List<String> names, int fromStep, int toStep) {
        double base = instructions.getFirst();
        double difference = instructions.get(toStep) - instructions.get(fromStep);
        return List.of(
                names.get(fromStep),
                names.get(toStep),
                (Math.round(difference) > 0 ? "+" : "") + NumberFormats.formatCount(Math.round(difference)),
                NumberFormats.formatChange(instructions.get(fromStep), instructions.get(toStep)),
                NumberFormats.formatChange(base, base + difference));
    }

    private static String getLabel(Cause cause) {
        return switch (cause) {
            case OPTIMIZER -> "optimizer";
            case INSTRUCTION_SET -> "instruction set";
            case DALVIK_LIMITS -> "Dalvik's limits";
        };
    }
}
