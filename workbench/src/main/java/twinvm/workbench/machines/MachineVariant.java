package twinvm.workbench.machines;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import twinvm.workbench.Configuration;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.MachineParameter;

/**
 * A value of {@code --vm}: a machine and values for its parameters, as in {@code name:registers=16:literals=false}.
 *
 * @param parameters those that differ from their defaults, sorted by name
 */
public record MachineVariant(Machine machine, Map<String, String> parameters) {
    /** Throws an {@link IllegalArgumentException} if a parameter is unknown or has an invalid value. */
    public MachineVariant {
        SortedMap<String, String> changed = new TreeMap<>();
        for (Map.Entry<String, String> entry : parameters.entrySet()) {
            MachineParameter parameter = getParameter(Machines.get(machine), entry.getKey());
            String value = parameter.normalizeValue(entry.getValue());
            if (!value.equals(parameter.defaultValue())) {
                changed.put(parameter.name(), value);
            }
        }
        parameters = Collections.unmodifiableSortedMap(changed);
    }

    public static MachineVariant of(Machine machine) {
        return new MachineVariant(machine, Map.of());
    }

    /** Parses what {@link #toString} returns, or throws an {@link IllegalArgumentException}. A bare name means true. */
    public static MachineVariant parse(String text) {
        List<String> parts = List.of(text.split(":", -1));
        Machine machine = Machines.findMachine(parts.getFirst())
                .orElseThrow(() -> new IllegalArgumentException(
                        "expected one of " + Machines.listNames() + " but was '" + parts.getFirst() + "'"));
        Map<String, String> values = new HashMap<>();
        for (String part : parts.subList(1, parts.size())) {
            String[] nameAndValue = part.split("=", 2);
            values.put(nameAndValue[0], nameAndValue.length == 2 ? nameAndValue[1] : "true");
        }
        return new MachineVariant(machine, values);
    }

    private static MachineParameter getParameter(MachineDefinition machine, String name) {
        List<String> names =
                machine.getParameters().stream().map(MachineParameter::name).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException(
                    "the " + machine.getName() + " VM has no parameter '" + name + "'; its parameters are " + names);
        }
        return machine.getParameters().get(names.indexOf(name));
    }

    /** With switch dispatch. {@code level} and {@code passes} apply only if the machine takes a level. */
    public Configuration toConfiguration(Optimisation level, List<String> passes) {
        return Machines.createConfiguration(machine, level, passes).withParameters(parameters);
    }

    @Override
    public String toString() {
        return MachineDefinition.formatVariant(Machines.get(machine).getName(), parameters);
    }
}
