package twinvm.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.plan.BenchmarkTarget;
import twinvm.benchmarks.plan.InstalledJdk;
import twinvm.benchmarks.report.ResultsJson;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.benchmarks.results.HostInfo;
import twinvm.benchmarks.results.MeasurementOptions;
import twinvm.benchmarks.results.PeerEngine;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/** Runs real JMH forks, too briefly for meaningful times. */
class BenchTest {
    private static final MeasurementOptions MINIMAL = new MeasurementOptions(1, 2, 2, 1);
    private static final BenchmarkEngine REGISTER = new GuestEngine(Configuration.register(Optimisation.FULL));
    private static final BenchmarkEngine XINT =
            new PeerEngine(PeerEngine.Mode.XINT, InstalledJdk.ofCurrentProcess().version());

    private final List<String> progress = new ArrayList<>();

    @TempDir
    Path directory;

    @Test
    void userProgramIsTimedCountedAndSaved() throws IOException {
        BenchmarkRun results = measureMain("if (!args[0].equals(System.getProperty(\"word\"))) throw new Error();");

        assertThat(results.listFailures()).isEmpty();
        assertThat(results.targetResults())
                .allSatisfy(result -> assertThat(result.estimateNanos()).isPresent());
        assertThat(results.findResult("App", REGISTER).orElseThrow().counts().instructions())
                .isPositive();
        assertThat(results.findResult("App", REGISTER)
                        .orElseThrow()
                        .getTranslationNanos()
                        .orElseThrow())
                .isPositive();
        assertThat(ResultsJson.read(directory.resolve("saved.json"))).isEqualTo(results);
        assertThat(progress).anyMatch(line -> line.matches("fork 2 of 2, about \\d+ s left: App on java -Xint .*"));
    }

    @Test
    void exceptionIsRecordedAsFailure() throws IOException {
        BenchmarkRun results = measureMain("throw new IllegalStateException(\"out of tea\");");

        assertThat(results.targetResults()).hasSize(2).allSatisfy(result -> {
            assertThat(result.failure()).contains("IllegalStateException: out of tea");
            assertThat(result.estimateNanos()).isEmpty();
        });
    }

    @Test
    void fileChangesOnceAndPeersAreSkipped() throws IOException {
        Path log = directory.resolve("log");

        BenchmarkRun results = measureMain(
                "try (var out = new java.io.FileWriter(\"%s\", true)) { out.write(\"line\\n\"); }".formatted(log));

        assertThat(log).hasContent("line");
        assertThat(results.listFailures()).isEmpty();
        assertThat(results.findResult("App", REGISTER).orElseThrow().estimateNanos())
                .isPresent();
        assertThat(results.findResult("App", XINT).orElseThrow().skipped()).contains("changes files");
    }

    @Test
    void fileChangeInLaterCallIsPrevented() throws IOException {
        Path log = directory.resolve("log");

        BenchmarkRun results =
                measureMain("if (++calls == 3) new java.io.File(\"%s\").createNewFile();".formatted(log));

        assertThat(log).doesNotExist();
        assertThat(results.findResult("App", REGISTER).orElseThrow().failure()).contains("tries to change a file");
        assertThat(results.findResult("App", XINT).orElseThrow().skipped()).isNotNull();
    }

    @Test
    void wrongResultIsRecordedAsFailure() throws IOException {
        BenchmarkRun results = measureMain("System.out.println(System.getProperty(\"java.vm.name\") + (++calls > 2));");

        assertThat(results.findResult("App", REGISTER).orElseThrow().failure())
                .contains("wrong result: call 3 printed different output");
        assertThat(results.findResult("App", XINT).orElseThrow().failure())
                .contains("wrong result: call 1 printed different output");
    }

    @Test
    void clockAndEntropyPassTheResultCheck() throws IOException {
        assertThat(measureMain("System.out.println(System.nanoTime() + Math.random());")
                        .listFailures())
                .isEmpty();
    }

    private BenchmarkRun measureMain(String body) throws IOException {
        Path source = Files.writeString(
                directory.resolve("App.java"),
                "class App { static int calls; public static void main(String[] args) throws Exception { " + body
                        + " } }");
        RunSettings settings =
                new RunSettings(List.of("tea, hot"), List.of("-Dword=tea, hot"), RunSettings.UNLIMITED, null);
        try (OpenProgram program = OpenProgram.of(Program.open(source))) {
            BenchmarkPlan plan = new BenchmarkPlan(
                    List.of(BenchmarkTarget.ofMain(program)),
                    settings,
                    List.of(REGISTER, XINT),
                    List.of(InstalledJdk.ofCurrentProcess()),
                    true);
            BenchmarkRun empty = plan.createEmptyResults(HostInfo.ofCurrentProcess(List.of()), MINIMAL);
            return Bench.measure(plan, empty, directory.resolve("saved.json"), progress::add);
        }
    }
}
