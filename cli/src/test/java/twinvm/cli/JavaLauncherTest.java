package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.host.HostJava;

/** Command lines that were written for {@code java}. */
class JavaLauncherTest {
    @TempDir
    Path directory;

    /** Compiles the module {@code echo}, which prints a property and its arguments, and returns the module path. */
    private Path compileEchoModule() throws IOException {
        Path descriptor = Files.writeString(directory.resolve("module-info.java"), "module echo {}");
        Path source = Files.writeString(directory.resolve("Echo.java"), """
                package echo;

                public class Echo {
                    public static void main(String[] args) throws Exception {
                        System.out.println(Echo.class.getModule() + " " + System.getProperty("key"));
                        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
                        for (String argument : args) {
                            System.out.println("[" + argument + "]");
                        }
                    }
                }""");
        Path modules = directory.resolve("modules");
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(System.out, System.err, "-d", modules + "/echo", descriptor.toString(), source.toString()))
                .isZero();
        return modules;
    }

    @Test
    void argumentFileIsExpandedAsByJava() throws Exception {
        Path modules = compileEchoModule();
        Path arguments = Files.writeString(
                directory.resolve("arguments"), """
                # Options
                -server -p '%s' "-Dkey=two words" # after an option
                --add-opens java.base/java.lang=echo
                --module=echo/echo.Echo
                --vm @nested "" 'say "a"' "tab\\there" back\\slash "joined \\
                    lines" half" quoted"end "# kept" "open quote
                last
                """.formatted(modules.toString().replace('\\', '/')));
        List<String> words = List.of("@" + arguments, "@" + arguments, "@@literal");
        Process java =
                HostJava.newProcessBuilder(words).redirectErrorStream(true).start();
        String expected = new String(java.getInputStream().readAllBytes()).replace(System.lineSeparator(), "\n");

        assertThat(expected).startsWith("module echo two words\ntrue\n[--vm]");
        assertThat(CommandResult.of("run", words.get(0), words.get(1), words.get(2)))
                .isEqualTo(new CommandResult(0, expected, ""));

        CommandResult comparison = CommandResult.of("compare", "--no-time", "--opt", "copy", "--check", words.get(0));
        assertThat(comparison.status()).as(comparison.err()).isZero();
        assertThat(comparison.out()).contains("real java gives the same output");
    }

    @Test
    void sourceOptionRunsAScript() throws IOException {
        Path script = Files.writeString(directory.resolve("greet"), """
                #!/usr/bin/env -S java --source 21
                class Greeting {
                    public static void main(String[] args) {
                        System.out.println(new Throwable().getStackTrace()[0].getLineNumber());
                    }
                }""");

        assertThat(CommandResult.of("run", "--source", "21", script)).isEqualTo(new CommandResult(0, "4\n", ""));
        assertThat(CommandResult.of("run", "--source", "3", script).err()).contains("greet", "release version 3");
    }

    @Test
    void missingArgumentFileIsAnInputError() {
        CommandResult outcome = CommandResult.of("run", "@" + directory.resolve("absent"));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("error: ").contains("absent");
    }
}
