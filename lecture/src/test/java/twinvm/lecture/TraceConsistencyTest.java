package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.runtime.classes.GuestClass;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.ClassHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

/** Checks recordings against independent sources: the interpreter's counters and {@code javap}. */
class TraceConsistencyTest {
    @TempDir
    Path directory;

    private static void assertStepCountEqualsCounter(MachineTrace trace) {
        assertThat(trace.steps().stream().filter(TraceStep::isCounted).count())
                .isEqualTo(trace.run().app().instructions());
    }

    @Test
    void methodAreaMatchesJavapAndCountsIncludeFailedInitialization() throws IOException {
        Path source = Files.writeString(directory.resolve("Pool.java"), """
                public class Pool {
                    static class Late { static int y = 1; }
                    static class Broken { static int z = 1 / (Late.y - 1); }
                    public static void main(String[] args) {
                        int n = Late.y;
                        String a = "a" + n;
                        String b = "b" + n;
                        long big = 1234567890123L;
                        float ratio = 2.5f;
                        try {
                            n = Broken.z;
                        } catch (ExceptionInInitializerError e) {
                            System.out.println(1);
                        }
                    }
                }""");
        runTool("javac", "-g", source.toString());
        Path classFile = directory.resolve("Pool.class");
        String listing = runTool("javap", "-v", classFile.toString());
        List<String> expected = Pattern.compile("(?m)^ +\\d+: \\w+ +#(\\d+).*// (\\w+)")
                .matcher(listing)
                .results()
                .map(match -> (match.group(1) + " " + match.group(2)).toLowerCase(Locale.ROOT))
                .distinct()
                .toList();

        for (MachineTrace trace : TraceFixtures.recordTrace(classFile, 1_000).machineTraces()) {
            List<ClassHistory.Constant> constants = findClass(trace, "Pool").constants();
            assertThat(constants)
                    .map(entry -> entry.poolIndex() + " "
                            + entry.symbol().split(" ")[0].toLowerCase(Locale.ROOT))
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(constants)
                    .filteredOn(entry -> entry.symbol().startsWith("InvokeDynamic"))
                    .map(ClassHistory.Constant::resolvedPosition)
                    .doesNotContain(TraceStep.NONE)
                    .doesNotHaveDuplicates();
            assertThat(findClass(trace, "Pool$Late").stateChanges())
                    .filteredOn(change -> change.state() == GuestClass.State.INITIALIZING)
                    .map(ClassHistory.StateChange::position)
                    .containsExactly(constants.stream()
                            .filter(entry -> entry.symbol().endsWith("Late.y:I"))
                            .findFirst()
                            .orElseThrow()
                            .resolvedPosition());
            assertStepCountEqualsCounter(trace);
            assertThat(trace.steps().stream()
                            .mapToLong(TraceStep::libraryInstructions)
                            .sum())
                    .isPositive()
                    .isLessThanOrEqualTo(trace.run().library().instructions());
        }
    }

    @Test
    void smaliInputIsItsOwnSource() throws IOException {
        Path file = Files.writeString(directory.resolve("T.smali"), """
                .class public LT;
                .super Ljava/lang/Object;
                .method public static main([Ljava/lang/String;)V
                    .registers 2
                    .line 40
                    const/4 v0, 0 # goto is next
                    goto :end
                    const/4 v0, 1
                    :end
                    const/4 v0, 2
                    return-void
                .end method""");
        Trace trace = TraceFixtures.recordTrace(file, 100);
        MachineTrace machineTrace = trace.machineTraces().getFirst();

        assertThat(trace.sources()).map(Trace.SourceFile::name).containsExactly("T.smali");
        assertThat(machineTrace.steps())
                .map(step -> machineTrace.getInstruction(step).line())
                .containsExactly(6, 7, 10, 11);
    }

    @Test
    void libraryCountsEqualTheStepsOfALibraryTrace() throws IOException {
        Path file = Files.writeString(directory.resolve("T.java"), """
                class T {
                    public static void main(String[] args) {
                        Runnable task = () -> System.out.println("n" + args.length);
                        task.run();
                    }
                }""");
        List<MachineTrace> collapsed = TraceFixtures.recordTrace(file, 100).machineTraces();
        List<MachineTrace> expanded;
        try (Program program = Program.opener().open(file)) {
            expanded = Tracer.recordTrace(
                            OpenProgram.of(program),
                            Tracer.createDefaultConfigurations(Optimisation.COPY, List.of()),
                            new RunSettings(List.of(), List.of(), RunSettings.UNLIMITED, null),
                            new TraceWindow(MethodFilter.ALL, 0, 100_000, true, false),
                            InputStream.nullInputStream())
                    .machineTraces();
        }

        for (int index = 0; index < 2; index++) {
            long expected = collapsed.get(index).run().app().instructions()
                    + collapsed.get(index).steps().stream()
                            .mapToLong(TraceStep::libraryInstructions)
                            .sum();
            assertThat(expanded.get(index).steps().stream()
                            .filter(TraceStep::isCounted)
                            .count())
                    .isEqualTo(expected);
        }
    }

    private static ClassHistory findClass(MachineTrace trace, String name) {
        return trace.classes().stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String runTool(String name, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(writer, writer, arguments))
                .as("%s", output)
                .isZero();
        return output.toString();
    }
}
