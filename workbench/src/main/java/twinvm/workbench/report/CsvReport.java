package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Category;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.HeapCounts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.TextTable;

/** A comparison as CSV: one row for each run and scope, one column for each metric, and unformatted numbers. */
final class CsvReport {
    private static final List<String> KEYS = List.of("vm", "opt", "dispatch", "scope", "name", "calls");
    private static final List<String> RUN_METRICS = List.of(
            "exitStatus",
            "allocations",
            "allocatedBytes",
            "minorCollections",
            "fullCollections",
            "medianNanos",
            "lowNanos",
            "highNanos",
            "translationNanos");

    /** Columns added after the first release. They come last, so that the existing column indexes stay valid. */
    private static final List<String> APPENDED = List.of("passes", "promotedBytes", "liveBytes");

    private static final String PREDICTOR_SUFFIX = "Mispredictions";
    private static final List<String> HEADINGS = listHeadings();

    private CsvReport() {}

    static String of(Comparison comparison, MethodFilter filter) {
        TextTable table = new TextTable(listHeadings(List.of(comparison)));
        addRows(comparison, filter, table::addRow);
        return table.toCsv();
    }

    /** The rows of each workload, and then those of each statistic. Two more columns identify them. */
    static String ofWorkloads(List<WorkloadResult> results, MethodFilter filter) {
        List<String> headings =
                listHeadings(results.stream().map(WorkloadResult::comparison).toList());
        int workloadIndex = headings.size();
        headings.addAll(List.of("workload", "statistic"));
        TextTable table = new TextTable(headings);
        for (WorkloadResult result : results) {
            addRows(result.comparison(), filter, cells -> {
                cells.addAll(Collections.nCopies(workloadIndex - cells.size(), ""));
                cells.add(result.name());
                table.addRow(cells);
            });
        }
        List<MetricSummary> summaries = MetricSummary.listAll(results);
        List<Run> columns = results.getFirst().comparison().runs();
        for (SummaryStatistic statistic : SummaryStatistic.values()) {
            for (int i = 0; i < columns.size(); i++) {
                for (String scope : List.of(RunMetric.TOTAL, RunMetric.APP, RunMetric.LIBRARY)) {
                    Map<String, String> cells = createSummaryCells(summaries, statistic, i, scope);
                    Configuration configuration = columns.get(i).configuration();
                    cells.put("passes", String.join(" ", configuration.passes()));
                    List<String> row = new ArrayList<>(createKey(configuration));
                    headings.stream().skip(row.size()).forEach(heading -> row.add(cells.getOrDefault(heading, "")));
                    table.addRow(row);
                }
            }
        }
        return table.toCsv();
    }

    /** The cells by heading. Mispredictions and time belong to the scope {@code total}. */
    private static Map<String, String> createSummaryCells(
            List<MetricSummary> summaries, SummaryStatistic statistic, int columnIndex, String scope) {
        Map<String, String> cells =
                new HashMap<>(Map.of("scope", scope, "statistic", EnumNames.toCamelCase(statistic)));
        for (MetricSummary summary : summaries) {
            String group = summary.metric().group();
            String heading = summary.metric().key() + (group.equals(RunMetric.MISPREDICTIONS) ? PREDICTOR_SUFFIX : "");
            if (scope.equals(
                    group.equals(RunMetric.APP) || group.equals(RunMetric.LIBRARY) ? group : RunMetric.TOTAL)) {
                statistic
                        .computeValue(summary, columnIndex)
                        .ifPresent(value -> cells.put(heading, value.toPlainString()));
            }
        }
        return cells;
    }

    private static void addRows(Comparison comparison, MethodFilter filter, Consumer<List<String>> sink) {
        for (Run run : comparison.runs()) {
            List<String> key = createKey(run.configuration());
            List<String> total = createRow(key, "total", comparison.program(), "", run.total());
            listRunMetrics(run).forEach(metric -> total.add(metric.toString()));
            completeRow(total, run.configuration(), run.heap());
            run.mispredictions().values().forEach(count -> total.add(count.toString()));
            sink.accept(total);
            List<List<String>> rows = new ArrayList<>(List.of(
                    createRow(key, "app", "", "", run.app()), createRow(key, "library", "", "", run.library())));
            for (MethodCounts method : run.methods()) {
                if (filter.matches(method.name())) {
                    rows.add(createRow(key, "method", method.name(), Long.toString(method.calls()), method.counts()));
                }
            }
            rows.forEach(cells -> sink.accept(completeRow(cells, run.configuration(), null)));
        }
        for (Comparison.PassStep step : comparison.waterfall()) {
            Configuration last = Machines.findLastTranslated(
                            comparison.runs().stream().map(Run::configuration).toList())
                    .orElseThrow();
            List<String> key = List.of(last.variant(), "", EnumNames.toCamelCase(last.dispatch()));
            sink.accept(completeRow(createRow(key, "waterfall", step.pass(), "", step.app()), last, null));
        }
    }

    /** A mutable list, with a column for each predictor that one of {@code comparisons} has simulated. */
    private static List<String> listHeadings(List<Comparison> comparisons) {
        List<String> headings = new ArrayList<>(HEADINGS);
        comparisons.stream()
                .flatMap(comparison -> comparison.runs().getFirst().mispredictions().keySet().stream())
                .distinct()
                .forEach(predictor -> headings.add(EnumNames.toCamelCase(predictor) + PREDICTOR_SUFFIX));
        return headings;
    }

    private static List<String> listHeadings() {
        List<String> headings = new ArrayList<>(KEYS);
        for (CountMetric metric : CountMetric.values()) {
            headings.add(EnumNames.toCamelCase(metric));
        }
        for (Category category : Category.values()) {
            headings.add(EnumNames.toCamelCase(category));
        }
        headings.addAll(RUN_METRICS);
        headings.addAll(APPENDED);
        return List.copyOf(headings);
    }

    /** Pads {@code cells} and adds the {@link #APPENDED} columns. {@code heap} is null except in a run's total. */
    private static List<String> completeRow(
            List<String> cells, Configuration configuration, @Nullable HeapCounts heap) {
        cells.addAll(Collections.nCopies(HEADINGS.size() - APPENDED.size() - cells.size(), ""));
        cells.add(String.join(" ", configuration.passes()));
        cells.add(heap == null ? "" : Long.toString(heap.promotedBytes()));
        cells.add(heap == null ? "" : Long.toString(heap.liveBytes()));
        return cells;
    }

    private static List<String> createKey(Configuration configuration) {
        return List.of(
                configuration.variant(),
                Objects.requireNonNullElse(configuration.code(), ""),
                EnumNames.toCamelCase(configuration.dispatch()));
    }

    private static List<String> createRow(List<String> key, String scope, String name, String calls, Counts counts) {
        List<String> cells = new ArrayList<>(key);
        cells.addAll(List.of(scope, name, calls));
        for (CountMetric metric : CountMetric.values()) {
            cells.add(Long.toString(metric.getValue(counts)));
        }
        for (Category category : Category.values()) {
            cells.add(Long.toString(counts.of(category)));
        }
        return cells;
    }

    private static List<Long> listRunMetrics(Run run) {
        List<Long> metrics = new ArrayList<>(List.of(
                (long) run.exitStatus(),
                run.heap().allocations(),
                run.heap().allocatedBytes(),
                run.heap().minorCollections(),
                run.heap().fullCollections()));
        Timing time = run.timing();
        if (time != null) {
            metrics.addAll(List.of(time.medianNanos(), time.lowNanos(), time.highNanos(), time.translationNanos()));
        }
        return metrics;
    }
}
