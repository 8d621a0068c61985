package twinvm.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.compare.ComparisonOptions;
import twinvm.workbench.compare.ComparisonOptions.Phase;
import twinvm.workbench.compare.ComparisonRunner;
import twinvm.workbench.compare.RunConfiguration;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/** A comparison must be sound for programs that use host I/O. */
class ComparisonTest {
    @TempDir
    Path directory;

    @Test
    void runsReplayHostIoAndFileChangesOnce() throws IOException {
        Path file = directory.resolve("appended.txt");
        Guest guest = withMain("""
                System.out.println(System.nanoTime() + " " + System.currentTimeMillis() + " " + Math.random());
                System.out.println(new Object() + " " + (char) System.in.read());
                try (var out = new java.io.FileOutputStream(args[0], true)) { out.write('x'); }
                int sum = 0;
                for (int i = 0; i < 200_000; i++) { sum += i; }
                System.out.println(new java.io.File(args[0]).length() + " " + sum);""");

        Comparison comparison = compare(guest, "?", List.of(file.toString()), Phase.TIMING, Phase.HOST_CHECK);

        assertThat(comparison.agree()).as("%s", comparison.disagreement()).isTrue();
        assertThat(comparison.output().head()).contains(" ?", "1 -1474936480");
        assertThat(file).hasContent("x");
        assertThat(comparison.runs()).as("%s", comparison.notes()).allMatch(run -> run.timing() != null);
        assertThat(comparison.runs().get(1).timing().translationNanos()).isPositive();
        assertThat(comparison.hostCheck().skipped()).contains("reads the clock", "changes files");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | int sum = 0; for (int i = 0; i < 200_000; i++) { sum += i; } System.out.println(sum);
            false | while (Integer.getInteger("i", 0) != 2_000) { System.setProperty("i", "" + (Integer.getInteger("i", 0) + 1)); }
            false | int i = Integer.getInteger("i", 0); do { i++; } while (i != 200_000); System.setProperty("i", "" + i);
            false | for (int i = 0; i < 200_000; i++) {} System.exit(0);
            """)
    void inlineIsTimedOnlyIfMainRepeatsItsWork(boolean timed, String statements) {
        Comparison comparison = withMain(statements)
                .createWorkbench()
                .timed(true)
                .compare(List.of(Configuration.stack().with(Dispatch.INLINE)));

        assertThat(comparison.runs().getFirst().timing() != null)
                .as("%s", comparison.notes())
                .isEqualTo(timed);
        assertThat(comparison.notes().stream().anyMatch(note -> note.contains("does not repeat")))
                .isEqualTo(!timed);
    }

    @Test
    void hostJvmGetsTheSameInput() {
        Guest echo = withMain("System.out.println(new String(System.in.readAllBytes())); System.exit(3);");

        Comparison comparison = compare(echo, "some input", List.of(), Phase.HOST_CHECK);

        assertThat(comparison.hostCheck())
                .isEqualTo(new Comparison.HostCheck(
                        null,
                        null,
                        comparison.runs().stream()
                                .map(run -> run.configuration().label())
                                .toList()));
        assertThat(comparison.runs()).extracting(Run::exitStatus).containsOnly(3);
    }

    @Test
    void differenceFromHostJvmIsReported() {
        Comparison comparison = compare(
                withMain("System.out.println(System.getProperty(\"java.vm.name\"));"), "", List.of(), Phase.HOST_CHECK);

        assertThat(comparison.agree()).isFalse();
        assertThat(comparison.hostCheck().disagreement().second().text()).isEqualTo(System.getProperty("java.vm.name"));
    }

    @Test
    void identityHashesAndProcessorsExplainDifferenceFromHostJvm() {
        Guest guest = withMain("System.out.println(new int[0] + \" \" + Runtime.getRuntime().availableProcessors());");

        Comparison comparison = compare(guest, "", List.of(), Phase.HOST_CHECK);

        assertThat(comparison.hostCheck().disagreement().likelyCause()).contains("identity hash codes", "processors");
    }

    @Test
    void differenceIsFoundBeyondRetainedOutput() {
        Guest guest = Guest.fromSource("""
                class T {
                    static int depth;
                    static void down(long a) { depth++; long b = a + 1, c = b + 1; down(c); }
                    public static void main(String[] args) throws Exception {
                        byte[] line = ("x".repeat(9999) + "\\n").getBytes();
                        for (int i = 0; i < 300; i++) { System.out.write(line); }
                        try { down(0); } catch (StackOverflowError e) { System.out.println(depth); }
                    }
                }""");

        Comparison.Disagreement disagreement = compare(guest, "", List.of()).disagreement();

        assertThat(disagreement.line()).isEqualTo(301);
        assertThat(disagreement.first().text())
                .containsOnlyDigits()
                .isNotEqualTo(disagreement.second().text());
    }

    @Test
    void interruptStopsGuestAndKeepsCounts() {
        Thread caller = Thread.currentThread();
        OutputStream interrupting = new OutputStream() {
            @Override
            public void write(int value) {
                caller.interrupt();
            }
        };

        Run run = withMain("System.out.print('!'); System.out.flush(); while (true) {}")
                .createWorkbench()
                .output(interrupting, interrupting)
                .run(Configuration.stack());

        assertThat(Thread.interrupted()).isTrue();
        assertThat(run.stop().reason()).isEqualTo(Stop.Reason.INTERRUPT);
        assertThat(run.stop().stack()).anyMatch(line -> line.contains("T.main(Main.java:1)"));
        assertThat(run.app().instructions()).isPositive();
    }

    @Test
    void observerSeesExactlyTheCountedInstructions() {
        Map<String, Long> seen = new HashMap<>();
        Guest guest = Guest.fromFile(Path.of("src/test/conformance/core/ClassInitOrder.java"));

        Comparison observed = guest.createWorkbench()
                .observe(step -> seen.merge(step.configuration().label() + step.application(), 1L, Long::sum))
                .compare();

        for (Run run : observed.runs()) {
            assertThat(seen.get(run.configuration().label() + true))
                    .isEqualTo(run.app().instructions());
            assertThat(seen.get(run.configuration().label() + false))
                    .isEqualTo(run.library().instructions());
        }
        assertThat(observed.runs()).isEqualTo(guest.createWorkbench().compare().runs());
    }

    private static Guest withMain(String statements) {
        return Guest.fromSource(
                "class T { public static void main(String[] args) throws Exception { " + statements + " } }");
    }

    private static Comparison compare(Guest guest, String input, List<String> arguments, Phase... phases) {
        return ComparisonRunner.compare(
                RunConfiguration.of(OpenProgram.of(guest.getProgram()), Guest.listConfigurations()),
                new RunSettings(arguments, List.of(), RunSettings.UNLIMITED, null),
                ComparisonOptions.of(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), phases));
    }
}
