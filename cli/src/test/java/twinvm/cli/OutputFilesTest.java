package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command loses its output silently, or changes more of a file than its content. */
@EnabledOnOs(OS.LINUX)
class OutputFilesTest {
    private static final String MAN = "../samples/Man.java";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"compare " + MAN, "show " + MAN, "trace " + MAN, "lesson", "bench --list", "--help"})
    void fullDeviceIsAnError(String command) throws IOException {
        try (OutputStream full = new FileOutputStream("/dev/full")) {
            CommandResult outcome = CommandResult.execute("", full, (Object[]) command.split(" "));

            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.err())
                    .startsWith("error: cannot write to standard output: ")
                    .hasLineCount(1);
        }
    }

    @Test
    void closedPipeEndsOutputQuietly() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream sink = Channels.newOutputStream(pipe.sink())) {
            assertThat(CommandResult.execute("", sink, "show", MAN)).isEqualTo(new CommandResult(0, "", ""));
        }
    }

    @Test
    void replacedFileKeepsItsModeAndItsLink() throws IOException {
        Path stats = Files.writeString(directory.resolve("stats.json"), "old ".repeat(10_000));
        Files.setPosixFilePermissions(stats, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(directory.resolve("link.json"), stats);

        assertThat(CommandResult.of("run", "--stats", link, MAN).status()).isZero();

        assertThat(link).isSymbolicLink();
        assertThat(stats).content().startsWith("{").endsWith("}\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stats)))
                .isEqualTo("rw-------");
    }
}
