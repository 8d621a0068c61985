package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.host.HostJava;

/** Smali text and its file names are UTF-8 under an ASCII locale too, which takes a process of its own. */
class SmaliLocaleTest {
    @TempDir
    Path directory;

    @Test
    void accentedNamesSurviveTranslationAndLoading() throws IOException {
        Path source = Files.writeString(directory.resolve("Main.java"), """
                public class Main {
                    static class Café { static int crème = 42; }
                    public static void main(String[] args) { System.out.println(Café.crème); }
                }
                """);
        String smali = directory.resolve("smali").toString();
        runInAsciiLocale("translate", source.toString(), "--smali", smali);

        assertThat(Files.readString(Path.of(smali, "Main.smali"))).contains("LMain$Café;->crème:I");
        assertThat(runInAsciiLocale("run", "-cp", smali, "Main").lines()).containsExactly("42");
    }

    private static String runInAsciiLocale(String... arguments) throws IOException {
        ProcessBuilder command =
                HostJava.newForkBuilder(List.of("-XX:TieredStopAtLevel=1"), Twinvm.class, List.of(arguments));
        command.environment().put("LC_ALL", "C");
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
