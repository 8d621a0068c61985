package twinvm.lecture.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.lecture.Language;

/**
 * The report of a benchmark run, rendered by {@code web/report/bench.js}.
 *
 * @param host describes the computer and its JVM
 * @param texts the terminal's report, by language code
 */
public record BenchPage(String host, List<String> programs, List<Chart> charts, Map<String, ReportText> texts) {

    /** The quantity that a chart shows. Each has the messages {@code bench.NAME} and {@code bench.NAME.note}. */
    public enum Metric {
        SPEEDUP,
        SPEED,
        BASELINE,
        TIME,
        INSTRUCTIONS,
        COLLECTION
    }

    /** One metric, with a series for each engine that has results for it. */
    public record Chart(Metric metric, List<Series> series) {}

    /** One engine's results by program. {@code mean} is their geometric mean, or null if the metric has none. */
    public record Series(
            String label,
            Map<String, Estimate> byProgram,
            @Nullable Estimate mean) {}

    /** A value and the bounds of its confidence interval. */
    public record Estimate(double value, double low, double high) {}

    /** Returns the HTML, with {@code language} selected initially. */
    public String render(Language language) {
        return ChartPage.render("report/bench.js", "bench", language, this);
    }
}
