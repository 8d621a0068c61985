package twinvm.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;

/** Logs and dumps destroy no file. The names of archives are those that {@code java} gives them. */
class LogFileTest {
    private static final String SOURCE = """
            public class Main {
                public static void main(String[] args) {
                    for (int i = 0; i < 20; i++) {
                        System.gc();
                    }
                    long[] tooLarge = new long[args.length << 24];
                }
            }
            """;

    @TempDir
    Path directory;

    private Path source;
    private Guest guest;

    @BeforeEach
    void compileProgram() throws IOException {
        source = Files.writeString(directory.resolve("Main.java"), SOURCE);
        guest = Guest.fromFile(source);
    }

    private Guest.Result runWith(String... flags) {
        return guest.withFlags(flags).run(Configuration.stack());
    }

    @Test
    void inputIsNeverOverwritten() throws IOException {
        Path link = Files.createSymbolicLink(directory.resolve("link.log"), source);
        for (String flag :
                List.of("-Xlog:gc:file=" + source, "-Xloggc:" + source, "-Xlog:gc:" + link + "::filecount=0")) {
            assertThatThrownBy(() -> runWith(flag))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("is an input");
        }
        guest.withArguments("overflow");
        assertThat(runWith("-Xmx8m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + source)
                        .out())
                .contains("File exists");
        assertThat(source).hasContent(SOURCE);
    }

    @Test
    void existingLogReplacesTheOldestArchive() throws IOException {
        Path log = Files.writeString(directory.resolve("gc.log"), "first");
        Files.writeString(directory.resolve("gc.log.0"), "earlier");
        String flag = "-Xlog:gc:file=" + log + "::filecount=2";
        runWith(flag);
        assertThat(directory.resolve("gc.log.1")).hasContent("first");
        Files.setLastModifiedTime(directory.resolve("gc.log.1"), FileTime.fromMillis(0));
        runWith(flag);
        assertThat(directory.resolve("gc.log.0")).hasContent("earlier");
        assertThat(directory.resolve("gc.log.1")).content().contains("Using Serial");
    }

    @Test
    void logRotatesAtItsSizeUnderAnExpandedName() throws IOException {
        runWith("-Xlog:gc:file=\"" + directory + "/gc-%p.log\":none:filecount=12,filesize=500");
        String name = "gc-" + ProcessHandle.current().pid() + ".log";
        assertThat(Files.readString(directory.resolve(name + ".00")))
                .startsWith("Using Serial")
                .hasSizeBetween(500, 560);
        assertThat(directory.resolve(name)).exists();
    }
}
