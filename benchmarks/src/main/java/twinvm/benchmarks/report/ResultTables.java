package twinvm.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.CallCounts;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.benchmarks.results.ResultAnalysis;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.Dispatch;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.TextTable;
import twinvm.workbench.text.TitledTable;
import twinvm.workbench.timing.Estimate;

/** The tables of the text, Markdown and LaTeX reports, from the most detailed to the summary. */
final class ResultTables {
    private static final String MISSING = "-";
    private static final String BASELINE_NAME = Machines.get(Machines.BASELINE).getName();

    private final BenchReport report;
    private final BenchmarkRun results;
    private final ResultAnalysis analysis;

    /** A column of a table that has a row for each program. */
    private record Column(String heading, ResultAnalysis.Series series, Function<Estimate, String> formatter) {}

    ResultTables(BenchReport report) {
        this.report = report;
        this.results = report.results();
        this.analysis = report.getAnalysis();
    }

    List<TitledTable> createTables() {
        List<TitledTable> tables = new ArrayList<>(List.of(createCostTable()));
        for (Dispatch technique : Dispatch.values()) {
            tables.addAll(createComparisonTables(technique));
        }
        List<BenchmarkEngine> peers =
                results.listEngines().stream().filter(BenchmarkEngine::isPeer).toList();
        if (!peers.isEmpty()) {
            tables.add(createProgramTable(
                    "Peers: time per call",
                    peers.stream().map(this::createTimeColumn).toList()));
        }
        if (report.baseline() != null) {
            tables.add(createBaselineTable());
        }
        tables.add(createSummaryTable());
        return tables;
    }

    private TitledTable createCostTable() {
        TextTable table = new TextTable(List.of(
                "", "instructions", "dispatches", "ns/instruction", "ns/dispatch", "collection", "translation"));
        for (String program : results.listPrograms()) {
            table.addSection(program);
            for (TargetResult result : results.targetResults()) {
                if (result.program().equals(program) && !result.engine().isPeer()) {
                    table.addRow("  " + result.engine().getLabel(), formatCosts(result));
                }
            }
        }
        return new TitledTable(
                "Work per call, collection's share of its time, and translation (once, not in the time)", table);
    }

    private static List<String> formatCosts(TargetResult result) {
        Optional<CallCounts> counts = Optional.ofNullable(result.counts());
        return Stream.of(
                        counts.map(CallCounts::instructions).map(NumberFormats::formatCount),
                        counts.map(CallCounts::dispatches).map(NumberFormats::formatCount),
                        result.getNanosPerInstruction().map(NumberFormats::formatSignificant),
                        result.getNanosPerDispatch().map(NumberFormats::formatSignificant),
                        result.getCollectionShare().map(share -> NumberFormats.formatDecimal(100 * share, 1) + "%"),
                        result.getTranslationNanos().filter(nanos -> nanos > 0).map(NumberFormats::formatDuration))
                .map(value -> value.orElse(MISSING))
                .toList();
    }

    /** One table for each engine with {@code technique} beside its baseline, or one for the baseline alone. */
    private List<TitledTable> createComparisonTables(Dispatch technique) {
        String title = "Time per call with " + EnumNames.toCamelCase(technique) + " dispatch";
        BenchmarkEngine baseline = GuestEngine.ofBaseline(technique);
        List<TitledTable> tables = new ArrayList<>();
        for (BenchmarkEngine engine : results.listEngines()) {
            if (engine.findBaselineEngine().equals(Optional.of(baseline))) {
                Column speedup = new Column(
                        engine.toKey().vm() + " speed / " + BASELINE_NAME,
                        analysis.computeSpeedup(engine),
                        EstimateFormats::formatSignificantRatio);
                tables.add(createProgramTable(
                        title,
                        List.of(
                                createTimeColumn(baseline),
                                createTimeColumn(engine),
                                speedup,
                                createSpeedColumn(baseline),
                                createSpeedColumn(engine))));
            }
        }
        if (tables.isEmpty() && results.listEngines().contains(baseline)) {
            tables.add(createProgramTable(title, List.of(createTimeColumn(baseline), createSpeedColumn(baseline))));
        }
        return tables;
    }

    private Column createTimeColumn(BenchmarkEngine engine) {
        return new Column(engine.getLabel(), analysis.getTimes(engine), EstimateFormats::formatTime);
    }

    private Column createSpeedColumn(BenchmarkEngine engine) {
        return new Column(
                engine.toKey().vm() + " / -Xint", analysis.computeSpeedOverXint(engine), EstimateFormats::formatRatio);
    }

    private TitledTable createProgramTable(String title, List<Column> candidates) {
        List<Column> columns = candidates.stream()
                .filter(column -> column.series.computeMean().isPresent())
                .toList();
        TextTable table =
                new TextTable(Stream.concat(Stream.of(""), columns.stream().map(Column::heading))
                        .toList());
        for (String program : results.listPrograms()) {
            table.addRow(
                    program,
                    columns.stream()
                            .map(column -> column.series
                                    .findEstimate(program)
                                    .map(column.formatter)
                                    .orElse(MISSING))
                            .toList());
        }
        if (results.listPrograms().size() > 1) {
            table.addRow(
                    "geometric mean",
                    columns.stream()
                            .map(column -> formatMean(column.series, column.formatter))
                            .toList());
        }
        return new TitledTable(title, table);
    }

    private TitledTable createBaselineTable() {
        TextTable table = new TextTable(List.of("", "speed / baseline"));
        for (BenchmarkEngine engine : results.listEngines()) {
            ResultAnalysis.Series series = report.computeSpeedupOverBaseline(engine);
            if (series.computeMean().isPresent()) {
                table.addSection(engine.getLabel());
                series.byProgram()
                        .forEach((name, ratio) ->
                                table.addRow("  " + name, List.of(EstimateFormats.formatSignificantRatio(ratio))));
                if (series.byProgram().size() > 1) {
                    table.addRow(
                            "  geometric mean", List.of(formatMean(series, EstimateFormats::formatSignificantRatio)));
                }
            }
        }
        return new TitledTable("Against the baseline (above 1x is faster)", table);
    }

    private TitledTable createSummaryTable() {
        TextTable table =
                new TextTable(List.of("", "speed / -Xint", "speed / " + BASELINE_NAME, "instructions", "dispatches"));
        for (BenchmarkEngine engine : results.listEngines()) {
            List<String> values = new ArrayList<>(List.of(
                    formatMean(analysis.computeSpeedOverXint(engine), EstimateFormats::formatRatioWithInterval)));
            if (engine.findBaselineEngine().isPresent()) {
                values.add(formatMean(analysis.computeSpeedup(engine), EstimateFormats::formatSignificantRatio));
                values.add(formatMean(analysis.computeInstructionRatio(engine), EstimateFormats::formatChange));
                values.add(formatMean(analysis.computeDispatchRatio(engine), EstimateFormats::formatChange));
            }
            table.addRow(engine.getLabel(), values);
        }
        int programs = results.listPrograms().size();
        String scope = programs == 1 ? "" : ": geometric means of " + programs + " programs";
        return new TitledTable(
                "Summary" + scope + " (above 1x is faster; counts are against the " + BASELINE_NAME + " VM)", table);
    }

    /** A mean that omits programs states how many it covers, since it is not comparable with the others. */
    private String formatMean(ResultAnalysis.Series series, Function<Estimate, String> formatter) {
        int covered = series.byProgram().size();
        int all = results.listPrograms().size();
        String caveat = covered == all ? "" : " (" + covered + " of " + all + ")";
        return series.computeMean().map(mean -> formatter.apply(mean) + caveat).orElse(MISSING);
    }
}
