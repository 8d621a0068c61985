package twinvm.benchmarks.report;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.ResultAnalysis;
import twinvm.workbench.text.Paragraph;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TitledTable;

/**
 * Results, ready to print.
 *
 * @param baseline an earlier run to compare with, or null
 */
public record BenchReport(BenchmarkRun results, @Nullable BenchmarkRun baseline) {

    /** The whole document, in English. */
    public String render(ReportFormat format) {
        return render(format, UnaryOperator.identity());
    }

    /** The whole document. {@code localizer} translates the English sentences and labels, except in JSON and CSV. */
    public String render(ReportFormat format, UnaryOperator<String> localizer) {
        return switch (format) {
            // The summary is the last table, so that it stays visible in a terminal.
            case TEXT, MARKDOWN, LATEX ->
                TitledTable.renderReport(new ResultTables(this).createTables(), listNotes(), format, localizer);
            case JSON -> ResultsJson.write(this);
            case CSV -> ResultsCsv.write(this);
        };
    }

    /** The host, the method of measurement and the caveats, a sentence or two each. */
    public List<String> listNotes() {
        return listParagraphs().stream().map(Paragraph::sentence).toList();
    }

    /** The notes, with the warnings among them marked. */
    public List<Paragraph> listParagraphs() {
        return new ReportNotes(this).listNotes();
    }

    ResultAnalysis getAnalysis() {
        return new ResultAnalysis(results);
    }

    /** An engine's speed as a multiple of the baseline's; without a baseline, an empty series. */
    ResultAnalysis.Series computeSpeedupOverBaseline(BenchmarkEngine engine) {
        return baseline == null
                ? new ResultAnalysis.Series(Map.of())
                : getAnalysis().computeSpeedupOverBaseline(baseline, engine);
    }
}
