package twinvm.lecture;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

/** The guest programs and traces that the tests display. */
final class TraceFixtures {
    static final Path TOUR = Path.of("src/test/resources/programs/Tour.java");
    static final Path SIEVE = Path.of("../samples/Sieve.java");

    private TraceFixtures() {}

    static Trace recordTrace(Path file, int steps) {
        return recordTrace(file, steps, Tracer.createDefaultConfigurations(Optimisation.COPY, List.of()));
    }

    static Trace recordTrace(Path file, int steps, List<Configuration> configurations, String... flags) {
        try (Program program = Program.opener().withLocalNames().open(file)) {
            return Tracer.recordTrace(
                    OpenProgram.of(program),
                    configurations,
                    new RunSettings(List.of(), List.of(flags), RunSettings.UNLIMITED, null),
                    new TraceWindow(MethodFilter.ALL, 0, steps, false, false),
                    InputStream.nullInputStream());
        }
    }
}
