package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import twinvm.workbench.Comparison;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.Paragraph;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TitledTable;

/** The output of {@code compare --workloads}: a table for each metric, with a row for each workload. */
public final class WorkloadReport {
    private static final String MISSING = "-";

    private final List<WorkloadResult> results;
    private final ReportFormat format;
    private final UnaryOperator<String> localizer;
    private final List<String> labels;

    private WorkloadReport(List<WorkloadResult> results, ReportFormat format, UnaryOperator<String> localizer) {
        Comparison first = results.getFirst().comparison();
        this.results = results;
        this.format = format;
        this.localizer = localizer;
        this.labels = first.runs().stream().map(first::label).toList();
    }

    /** The whole report on {@code results}, which must not be empty. {@code filter} selects the methods in CSV. */
    public static String of(
            List<WorkloadResult> results, ReportFormat format, MethodFilter filter, UnaryOperator<String> localizer) {
        return switch (format) {
            case JSON -> JsonReport.ofWorkloads(results);
            case CSV -> CsvReport.ofWorkloads(results, filter);
            case TEXT, MARKDOWN, LATEX -> new WorkloadReport(results, format, localizer).render();
        };
    }

    /** Each part is localized when it is created, so that a workload's name is never taken for a message. */
    private String render() {
        List<TitledTable> tables = new ArrayList<>();
        for (MetricSummary summary : MetricSummary.listAll(results)) {
            if (hasTable(summary.metric())) {
                tables.add(createTable(summary));
            }
        }
        List<GainSplit> splits = GainSplit.listAll(results);
        if (!splits.isEmpty()) {
            tables.add(new TitledTable(
                    localizer.apply("Split of the geometric means"),
                    GainSplit.createTable(splits).localize(localizer)));
        }
        List<String> notes = new ArrayList<>();
        for (WorkloadResult result : results) {
            if (!result.comparison().waterfall().isEmpty()) {
                tables.add(new TitledTable(
                        result.name(),
                        ComparisonTables.createWaterfallTable(result.comparison())
                                .localize(localizer)));
            }
            for (Paragraph finding : ComparisonReport.listFindings(result.comparison(), localizer)) {
                notes.add(result.name() + ": " + finding.sentence());
                finding.lines().forEach(line -> notes.add("    " + line));
            }
        }
        return TitledTable.renderReport(tables, notes, format, UnaryOperator.identity());
    }

    /** JSON and CSV have the remaining metrics. */
    private static boolean hasTable(RunMetric metric) {
        return switch (metric.group()) {
            case RunMetric.APP -> !List.of("dispatches", "staticInstructions").contains(metric.key());
            case RunMetric.LIBRARY -> false;
            case RunMetric.TOTAL ->
                List.of("instructions", "dispatches", "codeBytes").contains(metric.key());
            default -> true;
        };
    }

    private TitledTable createTable(MetricSummary summary) {
        DoubleFunction<String> formatter = summary.metric().group().equals(RunMetric.TIME)
                ? NumberFormats::formatDuration
                : value -> NumberFormats.formatCount(Math.round(value));
        ChangeTable table = new ChangeTable(labels, format, localizer.apply("change"));
        for (WorkloadResult result : results) {
            addRow(table, result.name(), summary.valuesByWorkload().getOrDefault(result.name(), List.of()), formatter);
        }
        addRow(
                table,
                formatLabel("geometric mean", summary.listPositiveRows().size()),
                summary.computeGeometricMeans(),
                formatter);
        addRow(table, formatLabel("sum", summary.valuesByWorkload().size()), summary.computeSums(), formatter);
        return new TitledTable(localizer.apply(summary.metric().title()), table.getTable());
    }

    private void addRow(
            ChangeTable table, String label, List<? extends Number> values, DoubleFunction<String> formatter) {
        if (values.isEmpty()) {
            table.addTextRow(label, Collections.nCopies(labels.size(), MISSING));
        } else {
            table.addValueRow(label, values.stream().map(Number::doubleValue).toList(), formatter);
        }
    }

    /** A statistic that omits workloads states how many it covers. */
    private String formatLabel(String statistic, int coveredCount) {
        return localizer.apply(
                coveredCount == results.size()
                        ? statistic
                        : statistic + " (" + coveredCount + " of " + results.size() + ")");
    }
}
