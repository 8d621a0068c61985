package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import twinvm.workbench.Category;
import twinvm.workbench.Comparison;
import twinvm.workbench.Counts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Predictor;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TextTable;
import twinvm.workbench.text.TextWidth;

/** The tables of a comparison: a column for each run, with each metric's change from the first run. */
final class ComparisonTables {
    private static final int HOTTEST_APPLICATION_METHODS = 5;
    private static final int HOTTEST_LIBRARY_METHODS = 3;
    private static final int METHOD_NAME_WIDTH = 40;

    private final List<Run> runs;
    private final Run baseline;
    private final List<String> labels;
    private final ChangeTable table;

    private ComparisonTables(Comparison comparison, ReportFormat format) {
        this.runs = comparison.runs();
        this.baseline = runs.getFirst();
        this.labels = runs.stream().map(comparison::label).toList();
        this.table = new ChangeTable(labels, format, "change");
    }

    static TextTable createMainTable(Comparison comparison, MethodFilter filter, ReportFormat format) {
        ComparisonTables tables = new ComparisonTables(comparison, format);
        tables.addApplicationSection();
        tables.addLibrarySection();
        tables.addMethodSections(filter);
        tables.addHeapSection();
        if (!tables.baseline.mispredictions().isEmpty()) {
            tables.addPredictorSection();
        }
        if (comparison.runs().stream().allMatch(run -> run.timing() != null)) {
            tables.addTimeSection();
        }
        return tables.table.getTable();
    }

    private void addApplicationSection() {
        table.addSection("Application code");
        for (CountMetric metric : CountMetric.values()) {
            addMetricRow(metric.getLabel(), run -> metric.getValue(run.app()));
            if (metric == CountMetric.INSTRUCTIONS) {
                addCategoryRows(Run::app);
            }
        }
        addTextRow(
                "extra bytes per dispatch saved", run -> formatExtraBytesPerDispatchSaved(baseline.app(), run.app()));
    }

    private void addLibrarySection() {
        table.addSection("Library code");
        addMetricRow(CountMetric.INSTRUCTIONS.getLabel(), run -> run.library().instructions());
        if (baseline.library().instructions() > baseline.app().instructions()) {
            addCategoryRows(Run::library);
        }
        addMetricRow(CountMetric.DISPATCHES.getLabel(), run -> run.library().dispatches());
        addMetricRow(CountMetric.CODE_BYTES.getLabel(), run -> run.library().codeBytes());
    }

    private void addCategoryRows(Function<Run, Counts> scope) {
        for (Category category : Category.values()) {
            addMetricRow("  " + category.label(), run -> scope.apply(run).of(category));
        }
    }

    /** The cost of a saved dispatch, as defined in "Virtual Machine Showdown" (Shi et al., 2005). */
    private static String formatExtraBytesPerDispatchSaved(Counts base, Counts counts) {
        long saved = base.dispatches() - counts.dispatches();
        return saved <= 0
                ? ""
                : NumberFormats.formatDecimal((double) (counts.bytesFetched() - base.bytesFetched()) / saved, 2);
    }

    private void addMethodSections(MethodFilter filter) {
        if (filter.matchesAll()) {
            table.addSection("Hottest methods, by executed instructions");
            addMethodRows(Run::methods, filter, HOTTEST_APPLICATION_METHODS);
            if (baseline.library().instructions() > baseline.app().instructions()) {
                addMethodRows(Run::libraryMethods, filter, HOTTEST_LIBRARY_METHODS);
            }
        } else {
            for (MethodFilter pattern : filter.splitPatterns()) {
                boolean any = Stream.concat(baseline.methods().stream(), baseline.libraryMethods().stream())
                        .anyMatch(method -> pattern.matches(method.name()));
                table.addSection(
                        any
                                ? "Methods that match " + pattern + ", by executed instructions"
                                : "No method that ran matches " + pattern);
                addMethodRows(Run::methods, pattern, Integer.MAX_VALUE);
                addMethodRows(Run::libraryMethods, pattern, Integer.MAX_VALUE);
            }
        }
    }

    private void addMethodRows(Function<Run, List<MethodCounts>> scope, MethodFilter filter, int limit) {
        List<Map<String, Long>> columns = new ArrayList<>();
        for (Run run : runs) {
            Map<String, Long> instructions = new LinkedHashMap<>();
            scope.apply(run)
                    .forEach(method ->
                            instructions.merge(method.name(), method.counts().instructions(), Long::sum));
            columns.add(instructions);
        }
        List<String> names = columns.getFirst().keySet().stream()
                .filter(filter::matches)
                .limit(limit)
                .toList();
        for (String name : names) {
            addMetricRow(
                    abbreviateName(name, names),
                    columns.stream()
                            .map(column -> column.getOrDefault(name, 0L))
                            .toList());
        }
    }

    /** Removes the package, and the parameters unless {@code allNames} contains an overload. */
    private static String abbreviateName(String name, List<String> allNames) {
        String qualified = name.substring(0, name.lastIndexOf('('));
        int classStart = qualified.lastIndexOf('.', qualified.lastIndexOf('.') - 1) + 1;
        boolean overloaded = allNames.stream()
                        .filter(other -> other.startsWith(qualified + "("))
                        .count()
                > 1;
        return TextWidth.truncate(qualified.substring(classStart), METHOD_NAME_WIDTH)
                + (overloaded ? formatParameters(name.substring(qualified.length())) : "");
    }

    private static String formatParameters(String descriptor) {
        return Stream.of(Type.getArgumentTypes(descriptor))
                .map(type -> type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1))
                .collect(Collectors.joining(",", "(", ")"));
    }

    private void addHeapSection() {
        table.addSection("Heap");
        addMetricRow("allocations", run -> run.heap().allocations());
        addMetricRow("bytes allocated", run -> run.heap().allocatedBytes());
        addMetricRow("bytes promoted", run -> run.heap().promotedBytes());
        addMetricRow("bytes used after last GC", run -> run.heap().liveBytes());
        addMetricRow("minor collections", run -> run.heap().minorCollections());
        addMetricRow("full collections", run -> run.heap().fullCollections());
    }

    private void addPredictorSection() {
        table.addSection("Simulated mispredictions, in application and library code");
        for (Predictor predictor : Predictor.values()) {
            ToLongFunction<Run> count = run -> run.mispredictions().getOrDefault(predictor, 0L);
            addMetricRow(getLabel(predictor), count);
            addTextRow(
                    "  per 100 instructions",
                    run -> NumberFormats.formatDecimal(
                            100.0 * count.applyAsLong(run) / run.total().instructions(), 1));
        }
    }

    static String getLabel(Predictor predictor) {
        return switch (predictor) {
            case SWITCH_BTB -> "BTB with one jump";
            case THREADED_BTB -> "BTB with a jump per handler";
            case HISTORY -> "history of 8 targets";
        };
    }

    private void addTimeSection() {
        table.addSection("Time of main, warm, with counters off");
        addTimingRow("median", timing -> NumberFormats.formatDuration(timing.medianNanos()));
        addTimingRow(
                "spread",
                timing -> "+/-" + NumberFormats.formatDuration((timing.highNanos() - timing.lowNanos()) / 2.0));
        addTimingRow(
                "runs measured",
                timing -> NumberFormats.formatCount(timing.samples().size()));
        addTimingRow(
                "translation, apart",
                timing ->
                        timing.translationNanos() == 0 ? "" : NumberFormats.formatDuration(timing.translationNanos()));
        Timing base = Objects.requireNonNull(baseline.timing());
        List<String> speeds = new ArrayList<>(List.of(""));
        runs.stream()
                .skip(1)
                .forEach(run -> speeds.add(Verdict.describeSpeed(base, Objects.requireNonNull(run.timing()))));
        table.addWideRow("  against " + labels.getFirst(), speeds);
    }

    private void addTimingRow(String label, Function<Timing, String> cell) {
        addTextRow(label, run -> cell.apply(Objects.requireNonNull(run.timing())));
    }

    private void addMetricRow(String label, ToLongFunction<Run> metric) {
        addMetricRow(label, runs.stream().map(metric::applyAsLong).toList());
    }

    private void addMetricRow(String label, List<Long> values) {
        table.addCountRow("  " + label, values);
    }

    private void addTextRow(String label, Function<Run, String> text) {
        table.addTextRow("  " + label, runs.stream().map(text).toList());
    }

    /** The effect of each pass on instructions and code size. */
    static TextTable createWaterfallTable(Comparison comparison) {
        Run baseline = comparison.runs().getFirst();
        String label = comparison.label(baseline);
        TextTable table = new TextTable(List.of(
                "Application code after",
                "instructions",
                "this pass",
                "against " + label,
                "code bytes",
                "against " + label));
        Counts base = baseline.app();
        table.addRow(
                label,
                List.of(
                        NumberFormats.formatCount(base.instructions()),
                        "",
                        "",
                        NumberFormats.formatCount(base.codeBytes())));
        long before = comparison.waterfall().getFirst().app().instructions();
        for (Comparison.PassStep step : comparison.waterfall()) {
            Counts app = step.app();
            table.addRow(
                    step.pass(),
                    List.of(
                            NumberFormats.formatCount(app.instructions()),
                            before == app.instructions() ? "" : NumberFormats.formatChange(before, app.instructions()),
                            NumberFormats.formatChange(base.instructions(), app.instructions()),
                            NumberFormats.formatCount(app.codeBytes()),
                            NumberFormats.formatChange(base.codeBytes(), app.codeBytes())));
            before = app.instructions();
        }
        return table;
    }
}
