package twinvm.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.ForkSamples;
import twinvm.benchmarks.results.ResultFixtures;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.InputException;
import twinvm.workbench.text.ReportFormat;

class BenchReportTest {
    private final BenchReport report = new BenchReport(ResultFixtures.createResults(), null);

    @TempDir
    Path directory;

    @Test
    void textReportsOnlySignificantRatios() {
        assertThat(collapseSpaces(report.render(ReportFormat.TEXT)))
                .contains("Loop 40.0 ms [39.0, 41.0] 20.0 ms [19.5, 20.5] 2.00x [1.96, 2.05] 0.25x 0.50x")
                .contains("Calls 80.0 ms [78.0, 82.0] 80.0 ms [78.0, 82.0] no significant difference 0.25x 0.25x")
                .contains("register full switch 0.35x [0.35, 0.36] 1.41x [1.40, 1.43] -40.0% -40.0%")
                .contains("stack switch 10,000,000 10,000,000 3.60 3.60 10.0% 5.00 ms")
                .contains("Host: Abacus, 2 cores; Plan 9; OpenJDK 17");
    }

    @Test
    void jsonContainsMetricsAndRoundTrips() throws IOException {
        Path file = Files.writeString(directory.resolve("saved.json"), report.render(ReportFormat.JSON));
        JsonNode result = new ObjectMapper().readTree(file.toFile()).at("/cells/1");

        assertThat(ResultsJson.read(file)).isEqualTo(report.results());
        assertThat(result.at("/engine/vm").asText()).isEqualTo("register");
        assertThat(result.at("/speedOverStack/value").asDouble()).isCloseTo(2, within(1e-9));
        assertThat(result.at("/speedOverStack/significant").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{",
                "[]",
                "{\"schema\": 2, \"cells\": []}",
                "{\"schema\": 1, \"runs\": []}",
                "{\"schema\": 1, \"cells\": [{}]}",
                "{\"schema\": 1, \"cells\": []}"
            })
    void malformedFilesAreRejectedByName(String content) throws IOException {
        Path file = Files.writeString(directory.resolve("other.json"), content);

        assertThatThrownBy(() -> ResultsJson.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("other.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"vm\" : \"register\"|\"vm\" : \"stack\"", "\"xint\"|\"register\"", "\"stack\"|\"quantum\""})
    void inconsistentEngineIsRejected(String replacement) throws IOException {
        String[] texts = replacement.split("\\|");
        Path file = Files.writeString(
                directory.resolve("edited.json"),
                report.render(ReportFormat.JSON).replace(texts[0], texts[1]));

        assertThatThrownBy(() -> ResultsJson.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("edited.json");
    }

    @Test
    void csvHasRowForEachResultAndMean() {
        List<String> lines = report.render(ReportFormat.CSV).lines().toList();

        assertThat(lines).hasSize(1 + 8 + 4);
        assertThat(lines).extracting(line -> line.split(",", -1).length).containsOnly(31);
        assertThat(lines.get(0)).startsWith("program,vm,opt,dispatch,jdk,nanos,nanosLow,nanosHigh,");
        assertThat(lines).anyMatch(line -> line.startsWith("Loop,register,full,switch,,20000000.0000,"));
    }

    @Test
    void baselineReportsSpeedRatios() {
        BenchmarkRun earlier = ResultFixtures.of(
                ResultFixtures.createResult("Loop", ResultFixtures.STACK, 60, null),
                ResultFixtures.createResult("Calls", ResultFixtures.STACK, 80, null));

        assertThat(collapseSpaces(new BenchReport(ResultFixtures.createResults(), earlier).render(ReportFormat.TEXT)))
                .contains("stack switch\n Loop 1.50x [1.47, 1.53]\n Calls no significant difference\n");
    }

    @Test
    void incompleteResultsAreReported() {
        TargetResult warming = TargetResult.newEmpty("Calls", ResultFixtures.STACK)
                .withFork(new ForkSamples(List.of(9e4, 3e4), 0, 0), null);
        BenchmarkRun results = ResultFixtures.of(
                warming, TargetResult.newEmpty("Loop", ResultFixtures.STACK).withFailure("wrong checksum"));

        assertThat(new BenchReport(results, null).render(ReportFormat.TEXT))
                .contains("(1 of 2)", "Unfinished: 2 forks", "FAILED Loop (stack switch): wrong checksum")
                .contains("Still speeding up", "Too short", "With one fork");
    }

    @Test
    void programNameIsEscaped() {
        BenchReport odd = new BenchReport(
                ResultFixtures.of(
                        TargetResult.newEmpty("=A|<b>", ResultFixtures.STACK).withFailure("<i>")),
                null);

        assertThat(odd.render(ReportFormat.MARKDOWN)).contains("=A\\|\\<b\\>").doesNotContain("<b>", "<i>");
        assertThat(odd.render(ReportFormat.CSV)).contains("\n'=A|<b>,");
    }

    private static String collapseSpaces(String text) {
        return text.replaceAll(" +", " ");
    }
}
