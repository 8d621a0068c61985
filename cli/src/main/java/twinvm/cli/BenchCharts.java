package twinvm.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import twinvm.benchmarks.report.BenchReport;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.benchmarks.results.ResultAnalysis;
import twinvm.benchmarks.results.TargetResult;
import twinvm.lecture.report.BenchPage;
import twinvm.lecture.report.BenchPage.Chart;
import twinvm.lecture.report.BenchPage.Metric;
import twinvm.lecture.report.BenchPage.Series;
import twinvm.lecture.report.ReportText;
import twinvm.workbench.Configuration;
import twinvm.workbench.text.Paragraph;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.timing.Estimate;

/** Converts benchmark results to the lecture module's chart page. Neither module depends on the other. */
final class BenchCharts {
    private BenchCharts() {}

    /** {@code hostWarnings} were printed during the measurement, and are not part of the results. */
    static BenchPage of(BenchReport report, List<String> hostWarnings) {
        BenchmarkRun results = report.results();
        BenchmarkRun baseline = report.baseline();
        ResultAnalysis analysis = new ResultAnalysis(results);
        List<BenchmarkEngine> all = results.listEngines();
        List<BenchmarkEngine> compared = all.stream()
                .filter(engine -> engine.findBaselineEngine().isPresent())
                .toList();
        List<BenchmarkEngine> guestEngines =
                all.stream().filter(engine -> !engine.isPeer()).toList();
        List<Chart> charts = new ArrayList<>(List.of(
                createChart(Metric.SPEEDUP, compared, analysis::computeSpeedup),
                createChart(Metric.SPEED, all, analysis::computeSpeedOverXint),
                createChart(Metric.TIME, all, analysis::getTimes),
                createInstructionChart(analysis, compared),
                new Chart(
                        Metric.COLLECTION,
                        guestEngines.stream()
                                .map(engine -> createCollectionSeries(results, engine))
                                .toList())));
        if (baseline != null) {
            charts.add(
                    0,
                    createChart(Metric.BASELINE, all, engine -> analysis.computeSpeedupOverBaseline(baseline, engine)));
        }
        List<Paragraph> notes = new ArrayList<>(report.listParagraphs());
        hostWarnings.forEach(warning -> notes.add(new Paragraph(warning, List.of(), true)));
        return new BenchPage(
                results.host().describe(),
                results.listPrograms(),
                charts,
                ReportText.createForEachLanguage(localizer -> new ReportText(
                        notes.stream()
                                .map(note ->
                                        new Paragraph(localizer.apply(note.sentence()), note.lines(), note.isWarning()))
                                .toList(),
                        report.render(ReportFormat.TEXT, localizer))));
    }

    private static Chart createChart(
            Metric metric, List<BenchmarkEngine> engines, Function<BenchmarkEngine, ResultAnalysis.Series> values) {
        return new Chart(
                metric,
                engines.stream()
                        .map(engine -> createSeries(engine.getLabel(), values.apply(engine)))
                        .toList());
    }

    /** Instruction counts do not depend on the dispatch technique, so the first one represents all. */
    private static Chart createInstructionChart(ResultAnalysis analysis, List<BenchmarkEngine> engines) {
        Map<String, Series> seriesByLabel = new LinkedHashMap<>();
        for (BenchmarkEngine engine : engines) {
            if (engine instanceof GuestEngine(Configuration configuration)) {
                seriesByLabel.computeIfAbsent(
                        configuration.label(), label -> createSeries(label, analysis.computeInstructionRatio(engine)));
            }
        }
        return new Chart(Metric.INSTRUCTIONS, List.copyOf(seriesByLabel.values()));
    }

    private static Series createSeries(String label, ResultAnalysis.Series estimates) {
        Map<String, BenchPage.Estimate> values = new HashMap<>();
        estimates.byProgram().forEach((program, estimate) -> values.put(program, toChartValue(estimate)));
        return new Series(
                label,
                values,
                estimates.computeMean().map(BenchCharts::toChartValue).orElse(null));
    }

    private static Series createCollectionSeries(BenchmarkRun results, BenchmarkEngine engine) {
        Map<String, BenchPage.Estimate> values = new HashMap<>();
        for (String program : results.listPrograms()) {
            results.findResult(program, engine)
                    .flatMap(TargetResult::getCollectionShare)
                    .ifPresent(share -> values.put(program, new BenchPage.Estimate(share, share, share)));
        }
        return new Series(engine.getLabel(), values, null);
    }

    private static BenchPage.Estimate toChartValue(Estimate estimate) {
        return new BenchPage.Estimate(estimate.value(), estimate.getLowerBound(), estimate.getUpperBound());
    }
}
