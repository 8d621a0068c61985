package twinvm.integration;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineParameter;

/**
 * The settings in which tests run each machine other than the default two: every level, technique and parameter. A test
 * takes a few of them in rotation, or all with {@code -Dmachines.all}.
 */
public final class MachineMatrix {
    public static final String COMPILE_IMMEDIATELY = "-XX:CompileThreshold=0";
    public static final String ESCAPE_ANALYSIS = "-XX:+DoEscapeAnalysis";

    /** A configuration and the flags of its guest VM. */
    public record Setting(Configuration configuration, List<String> flags) {
        Setting(Configuration configuration, String... flags) {
            this(configuration, List.of(flags));
        }

        public String[] withFlags(String... moreFlags) {
            return Stream.concat(flags.stream(), Stream.of(moreFlags)).toArray(String[]::new);
        }
    }

    private MachineMatrix() {}

    public static List<Machine> listMachines() {
        return Stream.of(Machine.values())
                .filter(machine -> machine != Machines.BASELINE && machine != Machines.DEFAULT)
                .toList();
    }

    /** For each machine, the {@code count} settings from index {@code first} on, which wraps around. */
    public static List<Setting> selectSettings(int first, int count) {
        List<Setting> selected = new ArrayList<>();
        for (Machine machine : listMachines()) {
            List<Setting> all = listSettings(machine);
            Collections.rotate(all, -first);
            selected.addAll(
                    System.getProperty("machines.all") == null ? all.subList(0, Math.min(count, all.size())) : all);
        }
        return selected;
    }

    /** Each parameter at the value that is furthest from its default. */
    public static Map<String, String> listChangedParameters(Machine machine) {
        return Machines.get(machine).getParameters().stream()
                .collect(Collectors.toMap(
                        MachineParameter::name,
                        parameter -> parameter.min() == parameter.max()
                                ? Boolean.toString(!parameter.getBoolean(Map.of()))
                                : Integer.toString(parameter.min())));
    }

    private static List<Setting> listSettings(Machine machine) {
        Configuration full = Configuration.of(machine, Optimisation.FULL);
        Map<String, String> changed = listChangedParameters(machine);
        return Stream.of(
                        new Setting(full.with(Dispatch.INLINE), COMPILE_IMMEDIATELY),
                        new Setting(full.withParameters(changed)),
                        new Setting(Configuration.of(machine, Optimisation.NAIVE)),
                        new Setting(Configuration.of(machine, Optimisation.COPY)),
                        new Setting(full.with(Dispatch.SUPER)),
                        new Setting(full, ESCAPE_ANALYSIS),
                        new Setting(
                                Configuration.of(machine, Optimisation.NAIVE).withParameters(changed)),
                        new Setting(full),
                        new Setting(Configuration.of(machine, Optimisation.COPY)
                                .withParameters(changed)
                                .with(Dispatch.INLINE)))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
