package twinvm.benchmarks.report;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.ResultAnalysis;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.InputException;
import twinvm.workbench.timing.Estimate;

/** Results as JSON. The document holds the samples and what follows from them; reading takes only the samples. */
public final class ResultsJson {
    private static final int SCHEMA = 1;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(Visibility.NONE))
            .build();

    private ResultsJson() {}

    /** Reads what {@code bench} saved or printed. */
    public static BenchmarkRun read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode document = MAPPER.readTree(in);
            if (document.path("schema").asInt(0) != SCHEMA || !document.has("cells")) {
                throw new InputException(file + " does not contain results of this version of twinvm bench");
            }
            return MAPPER.treeToValue(document, BenchmarkRun.class);
        } catch (JacksonException e) {
            throw new InputException(
                    file + " does not contain results of twinvm bench: it is malformed or is not JSON");
        } catch (IOException e) {
            throw new InputException(file, e);
        }
    }

    static String write(BenchReport report) {
        BenchmarkRun results = report.results();
        ObjectNode document = MAPPER.createObjectNode().put("schema", SCHEMA);
        document.setAll(MAPPER.<ObjectNode>valueToTree(results));
        document.put("forksLeft", results.countRemainingForks()).put("confidence", Estimate.CONFIDENCE);
        ArrayNode means = document.putArray("geometricMeans");
        for (BenchmarkEngine engine : results.listEngines()) {
            List<ResultAnalysis.Series> ratios = Ratios.of(report, engine);
            putRatios(
                    means.addObject().set("engine", MAPPER.valueToTree(engine)),
                    ratios,
                    ResultAnalysis.Series::computeMean);
            for (int i = 0; i < results.targetResults().size(); i++) {
                TargetResult result = results.targetResults().get(i);
                if (result.engine().equals(engine)) {
                    ObjectNode node = (ObjectNode) document.path("cells").path(i);
                    putMetrics(node, result);
                    putRatios(node, ratios, series -> series.findEstimate(result.program()));
                }
            }
        }
        document.set("notes", MAPPER.valueToTree(report.listNotes()));
        return document.toPrettyString() + "\n";
    }

    private static void putMetrics(ObjectNode node, TargetResult result) {
        result.estimateNanos().ifPresent(time -> putEstimate(node, "nanos", time));
        result.getNanosPerInstruction().ifPresent(value -> node.put("nanosPerInstruction", value));
        result.getNanosPerDispatch().ifPresent(value -> node.put("nanosPerDispatch", value));
        result.getCollectionShare().ifPresent(value -> node.put("collectionShare", value));
        result.getTranslationNanos().ifPresent(value -> node.put("translationNanos", value));
    }

    private static void putRatios(
            ObjectNode node,
            List<ResultAnalysis.Series> ratios,
            Function<ResultAnalysis.Series, Optional<Estimate>> selector) {
        for (int i = 0; i < ratios.size(); i++) {
            String name = Ratios.NAMES.get(i);
            selector.apply(ratios.get(i))
                    .ifPresent(ratio -> putEstimate(node, name, ratio).put("significant", ratio.isSignificant()));
        }
    }

    private static ObjectNode putEstimate(ObjectNode node, String name, Estimate estimate) {
        return node.putObject(name)
                .put("value", estimate.value())
                .put("low", estimate.getLowerBound())
                .put("high", estimate.getUpperBound());
    }
}
