package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GainSplitTest {
    private static final String MACHINES = "--vm=register,stack,register256,stack-opt";

    @Test
    void sharesAreTheDifferencesBetweenTheMachines() {
        JsonNode report = new JsonMapper()
                .readTree(CommandResult.of(
                                "compare",
                                "--no-time",
                                MACHINES,
                                "--opt=full",
                                "--format=json",
                                "../samples/Sieve.java",
                                "100")
                        .out());
        Map<String, Double> counts = new HashMap<>();
        report.get("runs")
                .forEach(run -> counts.put(
                        run.get("vm").asString(), run.at("/app/instructions").asDouble()));
        double base = counts.get("stack");

        assertThat(report.get("gainSplit")).hasSize(1);
        JsonNode split = report.at("/gainSplit/0");
        assertThat(split.get("opt").asString()).isEqualTo("full");
        assertThat(split.get("optimizer").asDouble()).isEqualTo((counts.get("stack-opt") - base) / base);
        assertThat(split.get("instructionSet").asDouble())
                .isEqualTo((counts.get("register256") - counts.get("stack-opt")) / base);
        assertThat(split.get("dalvikLimits").asDouble())
                .isEqualTo((counts.get("register") - counts.get("register256")) / base);
    }

    @Test
    void workloadsHaveATableOfTheCauses(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("list.txt"), "man ../samples/Man.java");

        assertThat(CommandResult.of("compare", "--no-time", MACHINES, "--opt=full", "--workloads", file)
                        .out())
                .containsPattern("optimizer +stack +stack-opt .*\n +instruction set +stack-opt +register256 +-\\d.*\n"
                        + " +Dalvik's limits +register256 +register .*\n +sum +stack +register +-\\d");
    }
}
