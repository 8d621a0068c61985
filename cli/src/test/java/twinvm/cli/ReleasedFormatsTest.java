package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The files in {@code src/test/released} were written by release 0.1.0, and must never be regenerated. */
class ReleasedFormatsTest {
    private static final Path RELEASED = Path.of("src/test/released");
    private static final JsonMapper JSON = new JsonMapper();

    @Test
    void savedBenchmarkLoadsWithEveryValue() {
        Path saved = RELEASED.resolve("bench-saved.json");

        CommandResult outcome = CommandResult.of("bench", "--load", saved, "--format", "json");

        assertThat(outcome.err()).isEmpty();
        assertThat(flatten(JSON.readTree(outcome.out()), true)).containsAll(flatten(JSON.readTree(saved), true));
        assertThat(CommandResult.of("bench", "--load", saved, "--baseline", saved)
                        .out())
                .contains("Baseline: ");
    }

    @Test
    void comparisonKeepsEveryKeyAndType() {
        CommandResult outcome = CommandResult.of(
                "compare", "--no-time", "--waterfall", "--format", "json", "../samples/Sieve.java", "100");

        assertThat(flatten(JSON.readTree(outcome.out()), false))
                .containsAll(readKeys("compare-schema1.json").stream()
                        .filter(key -> !key.contains("/time/"))
                        .toList());
    }

    @Test
    void statisticsKeepEveryKeyAndType(@TempDir Path directory) throws IOException {
        Path stats = directory.resolve("stats.json");

        CommandResult.of("run", "--stats", stats, "../samples/Hello.java");

        assertThat(flatten(JSON.readTree(Files.readString(stats)), false))
                .containsAll(readKeys("run-stats-schema1.json"));
    }

    private static Set<String> readKeys(String fileName) {
        return flatten(JSON.readTree(RELEASED.resolve(fileName)), false);
    }

    /** The path of each leaf, followed by its value or else by its type. */
    private static Set<String> flatten(JsonNode document, boolean withValues) {
        Set<String> leaves = new TreeSet<>();
        collectLeaves(document, "", withValues, leaves);
        return leaves;
    }

    private static void collectLeaves(JsonNode node, String path, boolean withValues, Set<String> leaves) {
        if (node.isValueNode()) {
            leaves.add(path + " = " + (withValues ? node : node.getNodeType()));
        }
        node.forEachEntry((key, value) -> collectLeaves(value, path + "/" + key, withValues, leaves));
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            collectLeaves(node.get(index), path + "/" + (withValues ? index : "*"), withValues, leaves);
        }
    }
}
