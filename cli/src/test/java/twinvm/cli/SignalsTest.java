package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.workbench.host.HostJava;

/** Sends signals to {@code twinvm run} in a child process. The exit statuses are 128 plus the signal's number. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SignalsTest {
    private static final String PROGRAM = """
            import sun.misc.Signal;

            class Main {
                static void sleep(long millis) {
                    try {
                        Thread.sleep(millis);
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                }

                public static void main(String[] args) throws Exception {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                        sleep(1);
                        System.out.println("hook");
                        if (args[0].equals("hang")) sleep(600_000);
                    }));
                    if (args[0].equals("handle")) {
                        Signal.handle(new Signal("TERM"), signal -> {
                            System.out.println(Thread.currentThread().getName());
                            System.exit(signal.getNumber());
                        });
                    }
                    System.out.println("ready");
                    switch (args[0]) {
                        case "read" -> System.in.read();
                        case "loop" -> { while (true) {} }
                        case "sleep", "hang" -> sleep(600_000);
                        default -> Thread.currentThread().join();
                    }
                }
            }
            """;

    @TempDir
    static Path directory;

    private Process process;
    private BufferedReader output;

    @BeforeAll
    static void compileProgram() throws IOException {
        Path source = Files.writeString(directory.resolve("Main.java"), PROGRAM);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-XDignore.symbol.file", source.toString()))
                .isZero();
    }

    @AfterEach
    void destroyProcess() {
        process.destroyForcibly();
    }

    private void startGuest(String mode, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of("run"));
        command.addAll(List.of(options));
        command.addAll(List.of(directory.resolve("Main.class").toString(), mode));
        ProcessBuilder builder = HostJava.newForkBuilder(List.of("-XX:TieredStopAtLevel=1"), Twinvm.class, command);
        if (isIgnored("INT") || isIgnored("HUP")) {
            builder.command().addAll(0, List.of("env", "--default-signal=INT,HUP"));
        }
        process = builder.redirectErrorStream(true).start();
        output = process.inputReader();
        assertThat(output.readLine()).isEqualTo("ready");
    }

    private void sendSignal(String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** A background job inherits SIGINT as ignored, and one under nohup SIGHUP. The JVM leaves them so. */
    private static boolean isIgnored(String name) throws Exception {
        return new ProcessBuilder("sh", "-c", "kill -" + name + " $$").start().waitFor() == 0;
    }

    private int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    @ParameterizedTest
    @CsvSource({"sleep, TERM, 143", "read, HUP, 129", "loop, TERM, 143", "join, INT, 130"})
    void runsTheHooksAndExitsAsJavaDoes(String mode, String signal, int expectedStatus) throws Exception {
        startGuest(mode);
        sendSignal(signal);

        assertThat(awaitExit()).isEqualTo(expectedStatus);
        assertThat(output.lines().toList()).containsExactly("hook");
    }

    @Test
    void callsTheProgramsOwnHandler() throws Exception {
        startGuest("handle");
        sendSignal("TERM");

        assertThat(awaitExit()).isEqualTo(15);
        assertThat(output.lines().toList()).containsExactly("SIGTERM handler", "hook");
    }

    @Test
    void secondInterruptStopsHooksAndWritesCounts() throws Exception {
        Path stats = directory.resolve("stats.json");
        startGuest("hang", "--stats", stats.toString());
        sendSignal("INT");
        assertThat(output.readLine()).isEqualTo("hook");
        sendSignal("INT");

        assertThat(awaitExit()).isEqualTo(130);
        assertThat(output.lines().toList()).anyMatch(line -> line.contains("at Main.main"));
        assertThat(stats).content().contains("\"stopped\"");
    }
}
