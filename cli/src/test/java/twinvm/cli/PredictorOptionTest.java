package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PredictorOptionTest {
    private static Path program;

    @BeforeAll
    static void writeProgram(@TempDir Path directory) throws IOException {
        program = Files.writeString(directory.resolve("Loop.java"), """
                class Loop {
                    public static void main(String[] args) {
                        for (int i = args[0].length(); i > 0; i--) {}
                    }
                }""");
    }

    /** An iteration is iload_1, ifle, iinc, goto: no opcode repeats, and each has one successor. */
    @Test
    void furtherIterationsAreMispredictedOnlyWithOneJump() {
        JsonNode shorter = simulate(20);
        JsonNode longer = simulate(120);

        assertThat(longer.propertyNames()).containsExactly("switchBtb", "threadedBtb", "history");
        assertThat(longer.propertyNames().stream()
                        .map(name ->
                                longer.get(name).asLong() - shorter.get(name).asLong()))
                .containsExactly(400L, 0L, 0L);
    }

    @Test
    void csvAppendsColumnsAndKeepsTheCountsOfTheTechnique() {
        List<String> without = compare("--format=csv", "--dispatch=super", program, "xxx")
                .lines()
                .toList();
        List<String> with = compare("--predictor", "--format=csv", "--dispatch=super", program, "xxx")
                .lines()
                .toList();

        assertThat(with.getFirst())
                .isEqualTo(without.getFirst()
                        + ",switchBtbMispredictions,threadedBtbMispredictions,historyMispredictions");
        assertThat(with.get(1)).startsWith(without.get(1)).matches(".*(,[1-9]\\d*){3}");
        assertThat(with.get(2)).isEqualTo(without.get(2) + ",,,");
    }

    @Test
    void textHasARowForEachPredictor() {
        assertThat(compare("--predictor", program, "xxx"))
                .containsPattern("BTB with one jump +\\d.*\\n +per 100 instructions +\\d")
                .contains("BTB with a jump per handler", "history of 8 targets");
    }

    private static JsonNode simulate(int iterations) {
        String json = compare("--predictor", "--format=json", program, "x".repeat(iterations));
        return new JsonMapper().readTree(json).at("/runs/0/mispredictions");
    }

    private static String compare(Object... arguments) {
        CommandResult result =
                CommandResult.of(Stream.concat(Stream.of("compare", "--no-time", "--vm=stack"), Stream.of(arguments))
                        .toArray());
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }
}
