package twinvm.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.benchmarks.plan.BenchmarkTarget;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.CallCounts;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.timing.ChecksumOutput;

/** Every program checks its own result, so a call that returns is a correct one. */
class ProgramsTest {

    private static final ProgramCode CODE =
            new ProgramOpener(Program.opener().classPath(System.getProperty("java.class.path"))).open(null);
    private static final List<BenchmarkTarget> TARGETS = Stream.of("suite", "workloads")
            .flatMap(group -> BenchmarkTarget.findMethods(CODE, "twinvm.benchmarks." + group + ".*.run").stream())
            .toList();

    static List<BenchmarkTarget> listTargets() {
        return TARGETS;
    }

    static List<Configuration> listConfigurations() {
        return List.of(Configuration.stack(), Configuration.register(Optimisation.FULL));
    }

    @ParameterizedTest
    @MethodSource("listTargets")
    void programIsRepeatable(BenchmarkTarget target) throws Exception {
        try (HostCall host = new HostCall(
                new BenchmarkTask(target.toTimedMethod(RunSettings.DEFAULT), null), new ChecksumOutput())) {
            assertThat(host.call()).isNotNull().isEqualTo(host.call());
        }
    }

    /** The programs share one VM, so that the class library is loaded and translated once. */
    @ParameterizedTest
    @MethodSource("listConfigurations")
    void everyProgramPassesItsCheck(Configuration vm) {
        try (Execution execution = new Execution(vm, RunSettings.DEFAULT, GuestStreams.ofNull(), false)) {
            execution.load(TARGETS.get(0).program());
            assertThat(TARGETS)
                    .hasSize(30)
                    .allSatisfy(target -> assertThat(
                                    execution.callMethod(target.program().mainClass(), target.method()))
                            .isNotZero());
        }
    }

    @Test
    void vmParameterNamesAMachineAndItsLevel() {
        assertThat(BenchmarkTask.parseConfiguration("register-copy", "super"))
                .isEqualTo(Configuration.register(Optimisation.COPY).with(Dispatch.SUPER));
        Configuration variant =
                MachineVariant.parse("register256:move-result").toConfiguration(Optimisation.FULL, List.of());
        assertThat(BenchmarkTask.parseConfiguration(BenchmarkTask.formatVmParameter(variant), "switch"))
                .isEqualTo(variant);
        assertThat(BenchmarkEngine.fromKey(new GuestEngine(variant).toKey())).isEqualTo(new GuestEngine(variant));
        assertThat(BenchmarkTask.parseConfiguration("stack", "switch")).isEqualTo(Configuration.stack());
        assertThatThrownBy(() -> BenchmarkTask.parseConfiguration("stack-full", "switch"))
                .hasMessageContaining("register-naive");
    }

    @Test
    void warmCallCountsAreIndependentOfDispatch() {
        BenchmarkTask task = BenchmarkTask.fromParameter("Fibonacci");
        CallCounts bySwitch = CountingProfiler.countSteadyCall(task, Configuration.stack());
        CallCounts inline =
                CountingProfiler.countSteadyCall(task, Configuration.stack().with(Dispatch.INLINE));

        // fibonacci(27) makes 317,811 calls of 6 instructions and 317,810 of 13; run() and the check add 12.
        assertThat(bySwitch.instructions()).isEqualTo(317_811L * 6 + 317_810L * 13 + 12);
        assertThat(bySwitch.dispatches()).isEqualTo(bySwitch.instructions());
        assertThat(inline.instructions()).isEqualTo(bySwitch.instructions());
    }
}
