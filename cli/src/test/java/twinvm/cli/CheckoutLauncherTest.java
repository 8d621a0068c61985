package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./twinvm} in a skeleton checkout, with scripts in place of {@code mvn} and {@code java}. */
@EnabledOnOs(OS.LINUX)
class CheckoutLauncherTest {
    @TempDir
    Path checkout;

    @BeforeEach
    void createCheckout() throws IOException {
        for (String script : List.of(
                "twinvm",
                "cli/src/dist/bin/twinvm",
                "cli/src/dist/lib/host.options",
                "cli/src/dist/lib/tiers.options")) {
            writeScript(script, Files.readString(Path.of("..", script)));
        }
        Files.createDirectories(checkout.resolve("cli/src/main"));
        Files.createDirectories(checkout.resolve("cli/target"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("cli/pom.xml"));
        writeScript("tools/bin/mvn", """
                #!/bin/sh
                echo build >> builds
                printf com > cli/target/twinvm.jar.partial
                sleep 0.3
                [ ! -e interrupt ] || kill -9 $$
                printf plete >> cli/target/twinvm.jar.partial
                mv cli/target/twinvm.jar.partial cli/target/twinvm.jar
                """);
        writeJava("25.0.3");
    }

    @Test
    void concurrentCommandsWaitForOneBuild() throws Exception {
        List<Process> commands = Stream.generate(this::startLauncher).limit(3).toList();

        for (Process command : commands) {
            assertThat(command.getInputStream()).hasContent("complete");
        }
        assertThat(checkout.resolve("builds")).hasContent("build");
    }

    @Test
    void interruptedBuildIsRepeated() throws Exception {
        Path interrupt = Files.createFile(checkout.resolve("interrupt"));
        assertThat(startLauncher().waitFor()).isEqualTo(2);
        Files.delete(interrupt);

        assertThat(startLauncher().getInputStream()).hasContent("complete");
    }

    @Test
    void olderJdkIsRejectedInOneLine() throws Exception {
        writeJava("21.0.4");

        Process command = startLauncher();

        assertThat(command.errorReader().lines()).singleElement().asString().contains("twinvm needs Java 25");
        assertThat(command.waitFor()).isEqualTo(2);
    }

    /** The script prints the jar that it is asked to run. */
    private void writeJava(String version) throws IOException {
        writeScript("tools/bin/java", """
                #!/bin/sh
                [ "$1" != --list-modules ] || exec echo java.base@%s
                while [ "$1" != -jar ]; do shift; done
                cat "$2"
                """.formatted(version));
    }

    private void writeScript(String name, String text) throws IOException {
        Path script = checkout.resolve(name);
        Files.createDirectories(script.getParent());
        Files.setPosixFilePermissions(Files.writeString(script, text), PosixFilePermissions.fromString("rwx------"));
    }

    private Process startLauncher() {
        ProcessBuilder builder =
                new ProcessBuilder("sh", checkout.resolve("twinvm").toString(), "--version");
        builder.environment().put("JAVA_HOME", checkout.resolve("tools").toString());
        builder.environment().put("PATH", checkout.resolve("tools/bin") + File.pathSeparator + System.getenv("PATH"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
