package twinvm.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.Workbench;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.host.HostRun;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/**
 * A guest program for a test, which can run on twinvm and on the JVM that runs the test.
 *
 * <p>{@code -Dguest.vms=stack} or {@code =register} keeps the assertions to one VM.
 */
public final class Guest {
    private static final Duration TIMEOUT = Duration.ofSeconds(Long.getLong("guest.seconds", 120));
    private static final List<String> UTF_8 =
            List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8");

    private final OpenProgram program;
    private List<String> flags = UTF_8;
    private List<String> arguments = List.of();
    private byte[] input = new byte[0];

    /** What a run printed, with line feeds. {@code run} is null for the host. */
    public record Result(String out, String err, int exitStatus, Run run) {}

    private Guest(Program program) {
        this.program = OpenProgram.of(program);
    }

    /** Compiles a source text. Stack traces call its file {@code Main.java}. */
    public static Guest fromSource(String text) {
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            return fromFile(Files.writeString(directory.resolve("Main.java"), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens any kind of program. A relative path starts at the module's directory. */
    public static Guest fromFile(Path file) {
        return of(Program.open(file));
    }

    public static Guest of(Program program) {
        return new Guest(program);
    }

    public Program getProgram() {
        return program;
    }

    /** Sets the VM's flags, for twinvm and the host alike. */
    public Guest withFlags(String... values) {
        flags = Stream.concat(UTF_8.stream(), Stream.of(values)).toList();
        return this;
    }

    public Guest withArguments(String... values) {
        arguments = List.of(values);
        return this;
    }

    public Guest withInput(String text) {
        input = text.getBytes(StandardCharsets.UTF_8);
        return this;
    }

    /** The stack VM, and the register VM at {@code full}. */
    public static List<Configuration> listConfigurations() {
        return Stream.of(Configuration.stack(), Configuration.register(Optimisation.FULL))
                .filter(configuration -> configuration.label().startsWith(System.getProperty("guest.vms", "")))
                .toList();
    }

    /** A workbench with these flags, arguments and input, for instance to compare. */
    public Workbench createWorkbench() {
        return new Workbench(program)
                .flags(flags.toArray(String[]::new))
                .arguments(arguments.toArray(String[]::new))
                .input(new ByteArrayInputStream(input))
                .timeout(TIMEOUT);
    }

    /** Runs it once, with counters on. */
    public Result run(Configuration configuration) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Run run = createWorkbench().output(out, err).run(configuration);
        assertThat(run.stop())
                .as("%s ends by itself; it printed:%n%s%s", configuration.label(), out, err)
                .isNull();
        return new Result(decodeText(out), decodeText(err), run.exitStatus(), run);
    }

    /** Runs it on the host JVM. */
    public Result runOnHost() {
        return runOnHost(settings -> new HostRun(program, settings));
    }

    /** Runs it on the host JVM with every flag, even those that make the JVM print. */
    public Result runOnHostWithAllFlags() {
        return runOnHost(settings -> new HostRun(program, settings, flags));
    }

    private Result runOnHost(Function<RunSettings, HostRun> host) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        RunSettings settings = new RunSettings(arguments, flags, RunSettings.UNLIMITED, TIMEOUT);
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            File in = Files.write(directory.resolve("input"), input).toFile();
            int status = host.apply(settings).run(in, out, err).orElseThrow();
            return new Result(decodeText(out), decodeText(err), status, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** On both VMs it prints exactly this and exits with status 0. */
    public void assertPrints(String expected) {
        assertResult(expected, 0);
    }

    /** On both VMs its standard output and exit status are those of the host JVM, where it must print something. */
    public void assertSameAsHost() {
        Result host = runOnHost();
        assertThat(host.out())
                .as("the host's output; its standard error was:%n%s", host.err())
                .isNotEmpty();
        assertResult(host.out(), host.exitStatus());
    }

    private void assertResult(String out, int exitStatus) {
        for (Configuration configuration : listConfigurations()) {
            Result result = run(configuration);
            String context = configuration.label() + "; its standard error was:\n" + result.err();
            assertThat(result.out().lines().toList())
                    .as("%s", context)
                    .isEqualTo(out.lines().toList());
            assertThat(result.out()).as("%s", context).isEqualTo(out);
            assertThat(result.exitStatus()).as("%s", context).isEqualTo(exitStatus);
        }
    }

    private static String decodeText(ByteArrayOutputStream bytes) {
        return bytes.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n");
    }
}
