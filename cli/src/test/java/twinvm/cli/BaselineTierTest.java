package twinvm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launchers' tier flags depend on HotSpot's compilation policy, so they are checked on a real host. */
class BaselineTierTest {
    private static final String PROGRAM = """
            public class Hot {
                public static void main(String[] args) {
                    long sum = 0;
                    for (int i = 0; i < 30_000_000; i++) {
                        sum += switch (i % 9) {
                            case 0 -> 3; case 1 -> 1; case 2 -> 4; case 3 -> 1;
                            case 4 -> 5; case 5 -> 9; case 6 -> 2; case 7 -> 6;
                            default -> 5;
                        };
                    }
                    System.err.println(sum);
                }
            }""";

    @Test
    void baselineCodeIsCompiledWithoutProfilingAndThenPromoted(@TempDir Path directory) throws IOException {
        Path source = Files.writeString(directory.resolve("Hot.java"), PROGRAM);
        Path errors = directory.resolve("errors");
        ProcessBuilder host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@src/dist/lib/tiers.options",
                        "-XX:CompilerDirectivesFile=src/dist/lib/tiers.directives",
                        "-Xlog:jit+compilation=debug,class+load",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "twinvm.cli.Main",
                        "run",
                        "-Xbatch",
                        source.toString())
                .redirectError(errors.toFile());
        host.environment().put("TWINVM_CACHE_HOME", "off");

        String log = new String(host.start().getInputStream().readAllBytes(), UTF_8);

        assertThat(Files.readString(errors)).isEqualToIgnoringNewLines("119999996");
        assertThat(log.lines().filter(line -> line.contains("Baseline_") && line.contains("::call")))
                .isNotEmpty()
                .allMatch(line -> line.matches(".* 1 +twinvm.*"));
        assertThat(log.lines().filter(line -> line.contains("Optimized_Hot_main")))
                .isNotEmpty();
        assertThat(log.contains("directives added")).isFalse();
    }
}
