package twinvm.cli;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.run.RunSettings;

/** The options that all commands which run a program share: its passes, how to open it, and its VM's flags. */
final class ExecutionOptions {
    @Mixin
    PassOptions passes = new PassOptions();

    @Mixin
    ProgramOptions program = new ProgramOptions();

    @Mixin
    GuestOptions guest = new GuestOptions();

    /** Null if picocli did not parse the command line, which then has no options. */
    private @Nullable CommandSpec command;

    @Spec(Spec.Target.MIXEE)
    void setCommand(CommandSpec owner) {
        command = owner;
        guest.bindFlags(owner);
    }

    /** The settings of each run. An invalid flag is reported here, before any work is done. */
    RunSettings toSettings() {
        return guest.toSettings(program.arguments);
    }

    /** {@code machine} with switch dispatch, and with {@code level} and {@code --passes} if it takes them. */
    Configuration createConfiguration(MachineVariant machine, Optimisation level) {
        return machine.toConfiguration(level, passes.switches);
    }

    /** Each of {@code machines} at each of {@code levels}, if it can run {@code code}. At least one must. */
    List<Configuration> createConfigurations(
            List<MachineVariant> machines, List<Optimisation> levels, ProgramCode code) {
        List<Configuration> runnable = Machines.createConfigurations(machines, levels, passes.switches).stream()
                .filter(configuration -> Machines.get(configuration).runsDalvikInput()
                        || !code.classPath().hasDalvikCode())
                .toList();
        if (runnable.isEmpty()) {
            throw Machines.newDalvikInputException(code.name());
        }
        return runnable;
    }

    /** Prints a note for each given option or guest flag that {@code isUnused} selects, ending in {@code condition}. */
    void warnOfUnusedOptions(Terminal terminal, String condition, Predicate<String> isUnused) {
        if (command != null) {
            ParseResult parsed = command.commandLine().getParseResult();
            Stream.concat(parsed.matchedOptions().stream().map(OptionSpec::longestName), parsed.unmatched().stream())
                    .filter(isUnused)
                    .distinct()
                    .forEach(name -> terminal.printMessage("note: " + name + " has no effect " + condition));
        }
    }

    /** Prints a note for each guest argument that is also an option of the command. */
    void warnOfMisplacedOptions(Terminal terminal) {
        for (String argument : program.arguments) {
            if (command != null && argument.startsWith("--") && command.findOption(argument.split("=", 2)[0]) != null) {
                terminal.printMessage(
                        "note: " + argument + " follows PROGRAM, so it goes to the guest and not to twinvm");
            }
        }
    }

    /** Prints a note for {@code --opt} and {@code --passes} if none of {@code machines} executes translated code. */
    void warnOfUnusedTranslatorOptions(Terminal terminal, List<MachineVariant> machines) {
        List<MachineDefinition> definitions = machines.stream()
                .map(MachineVariant::machine)
                .map(Machines::get)
                .toList();
        if (definitions.stream().noneMatch(MachineDefinition::takesOptimisationLevel)) {
            String names = definitions.stream().map(MachineDefinition::getName).collect(Collectors.joining(","));
            warnOfUnusedOptions(terminal, "with --vm " + names, Set.of("--opt", "--passes")::contains);
        }
    }
}
