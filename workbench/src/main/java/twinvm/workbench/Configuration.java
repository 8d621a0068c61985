package twinvm.workbench;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.text.EnumNames;

/**
 * One way of executing a program: a column of a comparison.
 *
 * @param vm the machine
 * @param opt the translator's level; null exactly if the machine executes bytecode untranslated, as the stack VM does
 * @param dispatch the dispatch technique
 * @param passes changes to the level's passes, such as {@code -rotate-loops} or {@code +fold-constants}
 * @param producer what made the application's Dalvik code, such as {@code d8}; null for twinvm's translator
 * @param parameters the machine's parameters that differ from their defaults, sorted by name
 */
public record Configuration(
        Machine vm,
        @Nullable Optimisation opt,
        Dispatch dispatch,
        List<String> passes,
        @Nullable String producer,
        Map<String, String> parameters)
        implements Serializable {

    /** Checks that a level is given exactly when the machine needs one, and that it has the parameters. */
    public Configuration {
        MachineDefinition machine = Machines.get(vm);
        if (machine.takesOptimisationLevel() != (opt != null)) {
            throw new IllegalArgumentException("The " + machine.getName() + " VM "
                    + (opt == null ? "requires an" : "takes no") + " optimisation level, but opt is " + opt);
        }
        passes = List.copyOf(passes);
        parameters = new MachineVariant(vm, parameters).parameters();
    }

    /** A configuration whose machine has the default value of each parameter. */
    public Configuration(
            Machine vm, @Nullable Optimisation opt, Dispatch dispatch, List<String> passes, @Nullable String producer) {
        this(vm, opt, dispatch, passes, producer, Map.of());
    }

    /** Any machine with switch dispatch. {@code opt} is ignored if the machine executes bytecode untranslated. */
    public static Configuration of(Machine vm, Optimisation opt) {
        return Machines.createConfiguration(vm, opt, List.of());
    }

    /** The stack VM with switch dispatch. */
    public static Configuration stack() {
        return new Configuration(Machine.STACK, null, Dispatch.SWITCH, List.of(), null);
    }

    /** The register VM with switch dispatch. */
    public static Configuration register(Optimisation opt) {
        return new Configuration(Machine.REGISTER, opt, Dispatch.SWITCH, List.of(), null);
    }

    /** This configuration with another dispatch technique. */
    public Configuration with(Dispatch technique) {
        return new Configuration(vm, opt, technique, passes, producer, parameters);
    }

    /** This configuration with passes switched on ({@code +name}) or off ({@code -name}). */
    public Configuration withPasses(List<String> switches) {
        return new Configuration(vm, opt, dispatch, switches, producer, parameters);
    }

    /** This configuration, labelled as running code that another compiler produced. */
    public Configuration producedBy(String compiler) {
        return new Configuration(vm, opt, dispatch, passes, compiler, parameters);
    }

    /**
     * This configuration with {@code values} for its machine's parameters, and the default for each other one.
     *
     * @throws IllegalArgumentException if the machine has no such parameter, or a value is invalid
     */
    public Configuration withParameters(Map<String, String> values) {
        return new Configuration(vm, opt, dispatch, passes, producer, values);
    }

    /** The machine and its parameters, as {@code --vm} takes them. */
    public String variant() {
        return new MachineVariant(vm, parameters).toString();
    }

    /** The origin of translated code: {@code naive}, {@code copy}, {@code full} or the producer. */
    public @Nullable String code() {
        if (producer != null || opt == null) {
            return producer;
        }
        return EnumNames.toCamelCase(opt);
    }

    /** A column heading, such as {@code stack}, {@code register full} or {@code register copy +place-constants}. */
    public String label() {
        String name = variant();
        return opt == null ? name : (name + " " + code() + " " + String.join(" ", passes)).strip();
    }

    /** The {@link #label()}, followed by the dispatch technique if another of {@code columns} has a different one. */
    public String label(List<Configuration> columns) {
        return columns.stream().allMatch(column -> column.dispatch == dispatch)
                ? label()
                : label() + " " + EnumNames.toCamelCase(dispatch);
    }
}
