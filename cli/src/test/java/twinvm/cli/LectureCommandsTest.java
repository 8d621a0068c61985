package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LectureCommandsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "trace --steps 0 ../samples/Man.java | --steps must be from 1",
                "trace --steps 2000000 ../samples/Man.java | --steps must be from 1",
                "trace --from -1 ../samples/Man.java | --from must not be negative",
                "trace --method Man.wrok ../samples/Man.java | Did you mean Man.work?",
                "trace --html ../samples/Man.java ../samples/Man.java | never writes over",
                "compare --html ../samples ../samples/Man.java | is a directory",
                "lesson ../pom | There is no lesson",
                "lesson --html pom.xml | is a file"
            })
    void usageErrorIsReported(String command, String message) {
        CommandResult result = CommandResult.of((Object[]) command.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).startsWith("error: ").contains(message);
    }

    @Test
    void tracePageIsDeterministic(@TempDir Path directory) {
        for (String name : List.of("a.html", "b.html")) {
            assertThat(CommandResult.of(
                                    "trace", "--html", directory.resolve(name), "../samples/FifteenCollections.java")
                            .status())
                    .isZero();
        }

        assertThat(directory.resolve("a.html")).hasSameBinaryContentAs(directory.resolve("b.html"));
    }

    @Test
    void lessonRunsInChinese() {
        CommandResult result = CommandResult.of("lesson", "--lang", "zh", "registers-lose");

        assertThat(result.out()).containsSubsequence("class Chain", "这一次谁赢？", "move-result", "5 条对 7 条");
    }
}
