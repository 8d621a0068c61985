package twinvm.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.CallCounts;
import twinvm.benchmarks.results.ResultAnalysis;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.TextTable;
import twinvm.workbench.timing.Estimate;

/** One row for each program on each engine, then one of geometric means for each engine. */
final class ResultsCsv {
    private static final List<String> IDENTITY = List.of("program", "vm", "opt", "dispatch", "jdk");
    private static final List<String> DETAILS = List.of(
            "forks",
            "instructions",
            "dispatches",
            "nanosPerInstruction",
            "nanosPerDispatch",
            "collectionShare",
            "translationNanos",
            "failure");

    private ResultsCsv() {}

    static String write(BenchReport report) {
        TextTable table = new TextTable(listHeadings());
        for (BenchmarkEngine engine : report.results().listEngines()) {
            List<ResultAnalysis.Series> series =
                    new ArrayList<>(List.of(report.getAnalysis().getTimes(engine)));
            series.addAll(Ratios.of(report, engine));
            for (TargetResult result : report.results().targetResults()) {
                if (result.engine().equals(engine)) {
                    List<String> row =
                            createRow(result.program(), engine, series, each -> each.findEstimate(result.program()));
                    row.addAll(formatDetails(result));
                    table.addRow(row);
                }
            }
            table.addRow(createRow("(geometric mean)", engine, series, ResultAnalysis.Series::computeMean));
        }
        return table.toCsv();
    }

    private static List<String> listHeadings() {
        List<String> headings = new ArrayList<>(IDENTITY);
        Stream.concat(Stream.of("nanos"), Ratios.NAMES.stream())
                .forEach(name -> headings.addAll(List.of(name, name + "Low", name + "High")));
        headings.addAll(DETAILS);
        return headings;
    }

    private static List<String> createRow(
            String program,
            BenchmarkEngine engine,
            List<ResultAnalysis.Series> series,
            Function<ResultAnalysis.Series, Optional<Estimate>> selector) {
        BenchmarkEngine.Key key = engine.toKey();
        List<String> row = new ArrayList<>(List.of(
                program,
                key.vm(),
                EnumNames.toCamelCase(key.opt()),
                EnumNames.toCamelCase(key.dispatch()),
                Objects.toString(key.jdk(), "")));
        for (ResultAnalysis.Series each : series) {
            Optional<Estimate> estimate = selector.apply(each);
            row.add(formatNumber(estimate.map(Estimate::value)));
            row.add(formatNumber(estimate.map(Estimate::getLowerBound)));
            row.add(formatNumber(estimate.map(Estimate::getUpperBound)));
        }
        return row;
    }

    private static List<String> formatDetails(TargetResult result) {
        CallCounts counts = result.counts();
        return List.of(
                Integer.toString(result.forks().size()),
                counts == null ? "" : Long.toString(counts.instructions()),
                counts == null ? "" : Long.toString(counts.dispatches()),
                formatNumber(result.getNanosPerInstruction()),
                formatNumber(result.getNanosPerDispatch()),
                formatNumber(result.getCollectionShare()),
                formatNumber(result.getTranslationNanos()),
                Objects.toString(result.failure(), ""));
    }

    private static String formatNumber(Optional<Double> value) {
        return value.map(present -> String.format(Locale.ROOT, "%.4f", present)).orElse("");
    }
}
