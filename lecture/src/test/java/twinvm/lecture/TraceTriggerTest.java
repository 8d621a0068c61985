package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceTrigger;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

class TraceTriggerTest {
    @Test
    void recordsBothMachinesAroundTheFirstException() {
        assertThat(recordAround("exception").machineTraces())
                .hasSize(2)
                .allSatisfy(trace -> assertThat(listExceptions(trace)).containsExactly("NumberFormatException#1"));
    }

    @Test
    void recordsBothMachinesAroundANumberedCollection() {
        assertThat(recordAround("gc:1").machineTraces())
                .hasSize(2)
                .allSatisfy(trace -> assertThat(trace.heap().collections())
                        .extracting(pause -> pause.report().number())
                        .containsExactly(1));
    }

    @Test
    void recordsBothMachinesAroundTheEarlierStackOverflow() {
        List<Configuration> configurations = Tracer.createDefaultConfigurations(Optimisation.COPY, List.of());
        for (List<Configuration> order : List.of(configurations, configurations.reversed())) {
            Trace trace = recordAround("VirtualMachineError", order);

            assertThat(trace.machineTraces())
                    .hasSize(2)
                    .anySatisfy(machine -> assertThat(listExceptions(machine)).containsExactly("StackOverflowError#1"));
            assertThat(trace.machineTraces())
                    .map(machine -> countFrames(machine, machine.steps().get(2).frame()))
                    .satisfies(depths -> assertThat(depths.getFirst()).isCloseTo(depths.getLast(), within(2)));
        }
    }

    private static int countFrames(MachineTrace trace, int top) {
        return (int) IntStream.iterate(
                        top,
                        frame -> frame >= 0,
                        frame -> trace.frames().get(frame).caller())
                .count();
    }

    @Test
    void rejectsMalformedAndAbsentEvents() {
        assertThatThrownBy(() -> TraceTrigger.parse("gc:x"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'gc:x'");
        assertThatThrownBy(() -> recordAround("OutOfMemoryError"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no such event");
    }

    private static List<String> listExceptions(MachineTrace trace) {
        return trace.steps().stream()
                .filter(step -> step.thrown() != 0)
                .map(step -> trace.formatValue(step.thrown(), 0))
                .toList();
    }

    private static Trace recordAround(String event) {
        return recordAround(event, Tracer.createDefaultConfigurations(Optimisation.COPY, List.of()));
    }

    private static Trace recordAround(String event, List<Configuration> configurations) {
        try (Program program =
                Program.opener().withLocalNames().open(Path.of("src/test/resources/programs/LateEvents.java"))) {
            return Tracer.recordTrace(
                    OpenProgram.of(program),
                    configurations,
                    new RunSettings(List.of(), List.of(), RunSettings.UNLIMITED, null),
                    new TraceWindow(MethodFilter.ALL, 0, 400, false, false, TraceTrigger.parse(event)),
                    InputStream.nullInputStream());
        }
    }
}
