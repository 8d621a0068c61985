package twinvm.workbench.machines;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import twinvm.translator.opt.Pass;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.accumulator.AccumulatorDefinition;
import twinvm.workbench.machines.register.RegisterMachineDefinition;
import twinvm.workbench.machines.register256.Register256Definition;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.stack.StackMachineDefinition;
import twinvm.workbench.machines.stack.StackOptDefinition;

/** The registry of machines. */
public final class Machines {
    /** The machine that the others are compared with. It executes bytecode as it is, so it relies on no translator. */
    public static final Machine BASELINE = Machine.STACK;

    /** The machine of {@code run} without {@code --vm}, and the one that other commands put beside the baseline. */
    public static final Machine DEFAULT = Machine.REGISTER;

    private Machines() {}

    public static MachineDefinition get(Machine machine) {
        return switch (machine) {
            case STACK -> new StackMachineDefinition();
            case STACK_OPT -> new StackOptDefinition();
            case REGISTER -> new RegisterMachineDefinition();
            case REGISTER256 -> new Register256Definition(Map.of());
            case ACCUMULATOR -> new AccumulatorDefinition();
        };
    }

    public static MachineDefinition get(Configuration configuration) {
        return get(configuration.vm()).withParameters(configuration.parameters());
    }

    /** The values of {@code --vm}, in the order of {@link Machine}. */
    public static List<String> listNames() {
        return Stream.of(Machine.values())
                .map(machine -> get(machine).getName())
                .toList();
    }

    /** The passes of all machines, each once. */
    public static List<Pass> listPasses() {
        return Stream.of(Machine.values())
                .flatMap(machine -> get(machine).getPasses().stream())
                .distinct()
                .toList();
    }

    public static List<String> listPassNames() {
        return listPasses().stream().map(Pass::getName).toList();
    }

    /** The machines that commands show side by side without {@code --vm}. */
    public static List<MachineVariant> listDefaultVariants() {
        return List.of(MachineVariant.of(BASELINE), MachineVariant.of(DEFAULT));
    }

    public static List<MachineVariant> listAllVariants() {
        return Stream.of(Machine.values()).map(MachineVariant::of).toList();
    }

    /** From the baseline to Dalvik. Each step changes one thing: the optimizer, the instruction set, Dalvik's limits. */
    public static List<Machine> listGainSteps() {
        return List.of(Machine.STACK, Machine.STACK_OPT, Machine.REGISTER256, Machine.REGISTER);
    }

    /** The machine whose name is {@code name}, ignoring case. */
    public static Optional<Machine> findMachine(String name) {
        return Stream.of(Machine.values())
                .filter(machine -> get(machine).getName().equalsIgnoreCase(name))
                .findFirst();
    }

    /** {@code machine} with switch dispatch. {@code level} and {@code passes} apply only if it takes a level. */
    public static Configuration createConfiguration(Machine machine, Optimisation level, List<String> passes) {
        return get(machine).takesOptimisationLevel()
                ? new Configuration(machine, level, Dispatch.SWITCH, passes, null)
                : new Configuration(machine, null, Dispatch.SWITCH, List.of(), null);
    }

    /** Each of {@code machines} at each of {@code levels}, or once if it takes no level. */
    public static List<Configuration> createConfigurations(
            List<MachineVariant> machines, List<Optimisation> levels, List<String> passes) {
        return machines.stream()
                .flatMap(machine -> levels.stream().map(level -> machine.toConfiguration(level, passes)))
                .distinct()
                .toList();
    }

    /** The last of {@code columns} whose code twinvm's translator produces: the one that a waterfall explains. */
    public static Optional<Configuration> findLastTranslated(List<Configuration> columns) {
        return columns.reversed().stream()
                .filter(column -> column.opt() != null && column.producer() == null)
                .findFirst();
    }

    /** The {@link #BASELINE} with switch dispatch. */
    public static Configuration createBaselineConfiguration() {
        return createConfiguration(BASELINE, Optimisation.NAIVE, List.of());
    }

    /** The error for Dalvik code from {@code origin} on a machine that cannot run it. */
    public static InputException newDalvikInputException(String origin) {
        String names = Stream.of(Machine.values())
                .map(Machines::get)
                .filter(MachineDefinition::runsDalvikInput)
                .map(MachineDefinition::getName)
                .collect(Collectors.joining(" or "));
        return new InputException(origin + " contains Dalvik code, which only the " + names + " VM can run");
    }
}
