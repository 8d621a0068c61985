package twinvm.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.report.JsonReport;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.RunSettings;

@Command(
        name = "run",
        description = "Run a program on one VM, as java would.",
        customSynopsis = "twinvm run [options] PROGRAM [ARGS...]",
        modelTransformer = StopAtProgramTransformer.class,
        footer = {
            GuestOptions.FLAGS_HELP,
            "%nExamples:",
            "  twinvm run samples/Hello.java",
            "  twinvm run --vm stack --stats stats.json samples/Sieve.java 1000"
        })
final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--vm",
            paramLabel = "NAME",
            converter = MachineNames.class,
            completionCandidates = MachineNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. Default: register.")
    MachineVariant vm = MachineVariant.of(Machines.DEFAULT);

    @Option(names = "--opt", paramLabel = "naive|copy|full", description = "The translator's level. Default: full.")
    Optimisation opt = Optimisation.FULL;

    @Option(names = "--dispatch", paramLabel = "switch|super|inline", description = "Default: inline, the fastest.")
    @Nullable
    Dispatch dispatch;

    @Option(names = "--stats", paramLabel = "FILE", description = "Count, and write the counts as JSON.")
    @Nullable
    Path stats;

    @Mixin
    ExecutionOptions options = new ExecutionOptions();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** The command with default options; {@code arguments} are PROGRAM and its arguments. */
    static RunCommand ofArguments(Terminal terminal, List<String> arguments) {
        RunCommand command = new RunCommand(terminal);
        command.options.program.program = arguments.getFirst();
        command.options.program.arguments = arguments.subList(1, arguments.size());
        return command;
    }

    @Override
    public Integer call() {
        RunSettings settings = options.toSettings();
        Dispatch technique =
                Objects.requireNonNullElse(dispatch, settings.hasLowLimit() ? Dispatch.SWITCH : Dispatch.INLINE);
        options.warnOfUnusedTranslatorOptions(terminal, List.of(vm));
        Configuration configuration = options.createConfiguration(vm, opt).with(technique);
        Execution execution = new Execution(
                configuration, settings, terminal.toGuestStreams(), stats != null || settings.isLimited());
        execution.withUserCache().forwardSignals().startBooting();
        try (execution;
                OpenProgram opened = options.program.openProgram()) {
            OutputFile statsFile = OutputFile.ofNullable(stats, opened.code().listInputFiles());
            Run run = execution.run(opened);
            terminal.reportStop(run);
            if (statsFile != null) {
                statsFile.write(JsonReport.of(run));
            }
            return run.exitStatus();
        }
    }
}
