package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The worked example of docs/machines.md shows the real source and the real counts. */
class FusedOpcodeExampleTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Pattern STEP = Pattern.compile("(?s)\\n\\d\\. .*?\\]\\(([^)]+\\.java)\\).*?```java(.*?)```");
    private static final Pattern MEASUREMENT = Pattern.compile("(?s)\\$ \\./twinvm ([^\\n]+)\\n(.*?)```");

    @Test
    void eachStepQuotesItsSourceFile() throws IOException {
        List<MatchResult> steps = STEP.matcher(readExample()).results().toList();

        assertThat(steps).hasSize(6);
        for (MatchResult step : steps) {
            assertThat(Files.readString(DOCS.resolve(step.group(1)))).containsIgnoringWhitespaces(step.group(2));
        }
    }

    @Test
    void theCommandPrintsTheDocumentedRows() throws IOException {
        MatchResult measurement =
                MEASUREMENT.matcher(readExample()).results().findFirst().orElseThrow();

        CommandResult result = CommandResult.of((Object[])
                measurement.group(1).replace("samples/", "../samples/").split(" "));

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(measurement.group(2).lines())
                .hasSizeGreaterThan(3)
                .allSatisfy(row -> assertThat(result.out()).containsIgnoringWhitespaces(row));
    }

    private static String readExample() throws IOException {
        String page = Files.readString(DOCS.resolve("machines.md"));
        return page.substring(page.indexOf("## Example: a fused opcode"));
    }
}
