package twinvm.integration.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;

/** The template JIT inlines, and compiles in the background, only in a run that does not count. */
class SpeculationTest {
    private static final Guest GUEST = Guest.fromFile(Path.of("src/test/dispatch/Speculation.java"));
    private static final String HOST_OUTPUT = GUEST.runOnHost().out();

    static List<Configuration> vms() {
        return List.of(
                Configuration.stack(),
                Configuration.register(Optimisation.COPY),
                Configuration.register(Optimisation.FULL));
    }

    @ParameterizedTest
    @MethodSource("vms")
    void failedAssumptionsChangeNothing(Configuration vm) {
        List<String> expected = runUncounted(vm.with(Dispatch.SWITCH), "-Xbatch");

        assertThat(expected.getFirst()).isEqualToNormalizingNewlines(HOST_OUTPUT);
        assertThat(expected.getLast()).contains("Speculation");
        assertThat(runUncounted(vm.with(Dispatch.INLINE), "-Xbatch")).isEqualTo(expected);
        assertThat(runUncounted(vm.with(Dispatch.INLINE), "-XX:+BackgroundCompilation"))
                .isEqualTo(expected);
    }

    /** Returns standard output and standard error. */
    private static List<String> runUncounted(Configuration configuration, String compilationFlag) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        RunSettings settings = RunSettings.DEFAULT
                .withFlag("-Xss128k")
                .withFlag("-XX:CompileThreshold=20")
                .withFlag(compilationFlag);
        try (OpenProgram program = OpenProgram.of(GUEST.getProgram())) {
            new Execution(
                            configuration,
                            settings,
                            new GuestStreams(InputStream.nullInputStream(), out, err, err),
                            false)
                    .run(program);
        }
        return List.of(out.toString(UTF_8), err.toString(UTF_8));
    }
}
