package twinvm.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import twinvm.workbench.InputException;

/** {@code --workloads}, for the commands that measure several programs. */
final class WorkloadOption {
    @Option(
            names = "--workloads",
            paramLabel = "FILE",
            description = "Measure several programs. Each line is NAME [-cp PATH] PROGRAM [ARGS...].")
    @Nullable
    Path file;

    /** The file's workloads, which replace the program of {@code options}. Empty without {@code --workloads}. */
    List<Workload> readWorkloads(ExecutionOptions options, Terminal terminal) {
        if (file == null) {
            return List.of();
        }
        if (options.program.isGiven()) {
            throw new InputException("--workloads cannot go with PROGRAM or -cp");
        }
        CommandSpec lineOptions = CommandSpec.forAnnotatedObject(new ProgramOptions());
        options.warnOfUnusedOptions(
                terminal,
                "with --workloads",
                name -> !name.equals("--encoding") && lineOptions.optionsMap().containsKey(name));
        return WorkloadFile.read(file, options.program.encoding);
    }
}
