package twinvm.workbench.report;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;
import twinvm.workbench.Category;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.Timing;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.TextWidth;

/** The JSON that scripts rely on; docs/cli.md gives its schema. */
public final class JsonReport {
    private static final int SCHEMA = 1;
    private static final int OUTPUT_HEAD_COLUMNS = 4096;

    private final JsonGenerator json;

    /** A streaming generator initializes much faster than a mapper, and takes its indentation from this context. */
    private static final class IndentingContext extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new DefaultPrettyPrinter();
        }
    }

    private JsonReport(JsonGenerator json) {
        this.json = json;
    }

    /** The document of {@code compare --format json}. */
    public static String of(Comparison comparison) {
        return writeDocument(report -> report.writeComparison(comparison));
    }

    /** The document of {@code compare --workloads}. */
    static String ofWorkloads(List<WorkloadResult> results) {
        return writeDocument(report -> report.writeWorkloads(results));
    }

    /** The document of {@code run --stats}. */
    public static String of(Run run) {
        return writeDocument(report -> report.writeRun(run));
    }

    private static String writeDocument(Consumer<JsonReport> properties) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(new IndentingContext(), text)) {
            json.writeStartObject();
            properties.accept(new JsonReport(json));
            json.writeEndObject();
        }
        return text + "\n";
    }

    private void writeWorkloads(List<WorkloadResult> results) {
        json.writeNumberProperty("schema", SCHEMA);
        json.writeBooleanProperty(
                "agree", results.stream().allMatch(result -> result.comparison().agree()));
        json.writeArrayPropertyStart("workloads");
        for (WorkloadResult result : results) {
            json.writeStartObject();
            json.writeStringProperty("name", result.name());
            writeStrings("arguments", result.arguments());
            writeComparison(result.comparison());
            json.writeEndObject();
        }
        json.writeEndArray();
        Map<String, List<MetricSummary>> summariesByGroup = MetricSummary.listAll(results).stream()
                .collect(Collectors.groupingBy(
                        summary -> summary.metric().group(), LinkedHashMap::new, Collectors.toList()));
        List<Run> columns = results.getFirst().comparison().runs();
        json.writeArrayPropertyStart("summary");
        for (int i = 0; i < columns.size(); i++) {
            json.writeStartObject();
            writeConfiguration(columns.get(i).configuration());
            for (SummaryStatistic statistic : SummaryStatistic.values()) {
                writeStatistic(statistic, summariesByGroup, i);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        writeGainSplits(GainSplit.listAll(results));
    }

    private void writeGainSplits(List<GainSplit> splits) {
        if (splits.isEmpty()) {
            return;
        }
        json.writeArrayPropertyStart("gainSplit");
        for (GainSplit split : splits) {
            json.writeStartObject();
            json.writeStringProperty("opt", EnumNames.toCamelCase(split.level()));
            for (GainSplit.Cause cause : GainSplit.Cause.values()) {
                json.writeNumberProperty(EnumNames.toCamelCase(cause), split.computeShare(cause));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeStatistic(
            SummaryStatistic statistic, Map<String, List<MetricSummary>> summariesByGroup, int columnIndex) {
        json.writeObjectPropertyStart(EnumNames.toCamelCase(statistic));
        summariesByGroup.forEach((group, summaries) -> {
            json.writeObjectPropertyStart(group);
            for (MetricSummary summary : summaries) {
                statistic
                        .computeValue(summary, columnIndex)
                        .ifPresent(value ->
                                json.writeNumberProperty(summary.metric().key(), value));
            }
            json.writeEndObject();
        });
        json.writeEndObject();
    }

    private void writeComparison(Comparison comparison) {
        json.writeNumberProperty("schema", SCHEMA);
        json.writeStringProperty("program", comparison.program());
        json.writeBooleanProperty("agree", comparison.agree());
        json.writeStringProperty("verdict", Verdict.of(comparison));
        if (comparison.disagreement() != null) {
            writeDisagreement(comparison.disagreement());
        }
        if (comparison.hostCheck() != null) {
            writeHostCheck(comparison.hostCheck());
        }
        writeOutput("output", comparison.output());
        writeOutput("errorOutput", comparison.errorOutput());
        json.writeArrayPropertyStart("runs");
        for (Run run : comparison.runs()) {
            json.writeStartObject();
            writeRun(run);
            json.writeEndObject();
        }
        json.writeEndArray();
        writeGainSplits(GainSplit.listAll(comparison));
        if (!comparison.waterfall().isEmpty()) {
            writeWaterfall(comparison.waterfall());
        }
        if (comparison.allocationsWithoutEscapeAnalysis() != null) {
            json.writeNumberProperty("allocationsWithoutEscapeAnalysis", comparison.allocationsWithoutEscapeAnalysis());
        }
        writeStrings("notes", comparison.notes());
    }

    private void writeOutput(String name, Comparison.Output output) {
        json.writeObjectPropertyStart(name);
        json.writeNumberProperty("bytes", output.bytes());
        json.writeNumberProperty("lines", output.lines());
        json.writeStringProperty("head", TextWidth.truncate(output.head(), OUTPUT_HEAD_COLUMNS));
        json.writeEndObject();
    }

    private void writeDisagreement(Comparison.Disagreement disagreement) {
        json.writeObjectPropertyStart("disagreement");
        json.writeStringProperty("subject", disagreement.subject());
        json.writeNumberProperty("line", disagreement.line());
        json.writeArrayPropertyStart("sides");
        for (Comparison.Side side : List.of(disagreement.first(), disagreement.second())) {
            json.writeStartObject();
            json.writeStringProperty("label", side.label());
            json.writeStringProperty("text", side.text());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeStringProperty("likelyCause", disagreement.likelyCause());
        json.writeEndObject();
    }

    private void writeHostCheck(Comparison.HostCheck check) {
        json.writeObjectPropertyStart("check");
        if (check.skipped() != null) {
            json.writeStringProperty("skipped", check.skipped());
        } else {
            json.writeBooleanProperty("agree", check.disagreement() == null);
            writeStrings("matching", check.matchingLabels());
        }
        if (check.disagreement() != null) {
            writeDisagreement(check.disagreement());
        }
        json.writeEndObject();
    }

    private void writeWaterfall(List<Comparison.PassStep> steps) {
        json.writeArrayPropertyStart("waterfall");
        for (Comparison.PassStep step : steps) {
            json.writeStartObject();
            json.writeStringProperty("pass", step.pass());
            writeCounts("app", step.app());
            writeCounts("library", step.library());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeConfiguration(Configuration configuration) {
        json.writeStringProperty("vm", Machines.get(configuration).getName());
        json.writeStringProperty("opt", configuration.code());
        json.writeStringProperty("dispatch", EnumNames.toCamelCase(configuration.dispatch()));
        if (!configuration.parameters().isEmpty()) {
            json.writeObjectPropertyStart("parameters");
            configuration.parameters().forEach(json::writeStringProperty);
            json.writeEndObject();
        }
        if (!configuration.passes().isEmpty()) {
            writeStrings("passes", configuration.passes());
        }
    }

    private void writeRun(Run run) {
        writeConfiguration(run.configuration());
        json.writeNumberProperty("exitStatus", run.exitStatus());
        if (run.stop() != null) {
            writeStop(run.stop());
        }
        writeCounts("app", run.app());
        writeCounts("library", run.library());
        json.writeObjectPropertyStart("heap");
        json.writeNumberProperty("allocations", run.heap().allocations());
        json.writeNumberProperty("allocatedBytes", run.heap().allocatedBytes());
        json.writeNumberProperty("minorCollections", run.heap().minorCollections());
        json.writeNumberProperty("fullCollections", run.heap().fullCollections());
        json.writeNumberProperty("promotedBytes", run.heap().promotedBytes());
        json.writeNumberProperty("liveBytes", run.heap().liveBytes());
        json.writeEndObject();
        if (!run.mispredictions().isEmpty()) {
            json.writeObjectPropertyStart("mispredictions");
            run.mispredictions()
                    .forEach((predictor, count) -> json.writeNumberProperty(EnumNames.toCamelCase(predictor), count));
            json.writeEndObject();
        }
        if (run.timing() != null) {
            writeTiming(run.timing());
        }
        json.writeArrayPropertyStart("methods");
        for (MethodCounts method : run.methods()) {
            json.writeStartObject();
            json.writeStringProperty("name", method.name());
            json.writeNumberProperty("calls", method.calls());
            writeMetrics(method.counts());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeStop(Stop stop) {
        json.writeObjectPropertyStart("stopped");
        json.writeStringProperty("reason", EnumNames.toCamelCase(stop.reason()));
        writeStrings("stack", stop.stack());
        json.writeEndObject();
    }

    private void writeTiming(Timing timing) {
        json.writeObjectPropertyStart("time");
        json.writeNumberProperty("medianNanos", timing.medianNanos());
        json.writeNumberProperty("lowNanos", timing.lowNanos());
        json.writeNumberProperty("highNanos", timing.highNanos());
        json.writeNumberProperty("samples", timing.samples().size());
        json.writeNumberProperty("translationNanos", timing.translationNanos());
        json.writeBooleanProperty("tooShort", timing.isTooShort());
        json.writeEndObject();
    }

    private void writeCounts(String name, Counts counts) {
        json.writeObjectPropertyStart(name);
        writeMetrics(counts);
        json.writeObjectPropertyStart("categories");
        for (Category category : Category.values()) {
            json.writeNumberProperty(EnumNames.toCamelCase(category), counts.of(category));
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeMetrics(Counts counts) {
        for (CountMetric metric : CountMetric.values()) {
            json.writeNumberProperty(EnumNames.toCamelCase(metric), metric.getValue(counts));
        }
    }

    private void writeStrings(String name, List<String> values) {
        json.writeName(name);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }
}
