package twinvm.benchmarks.harness;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import twinvm.benchmarks.plan.Suite;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.timing.GuestCall;
import twinvm.workbench.timing.ReferenceRun;
import twinvm.workbench.timing.TimedMethod;

/**
 * What the JMH parameter {@code program} stands for.
 *
 * @param reference null for a built-in program under plain JMH, which checks its own result
 */
record BenchmarkTask(TimedMethod target, @Nullable ReferenceRun reference) implements Serializable {
    private static final String FILE_PREFIX = "@";

    /** The task that a parameter names: a built-in program, or {@code @} and the path of a {@link SerializedFile}. */
    static BenchmarkTask fromParameter(String parameter) {
        return parameter.startsWith(FILE_PREFIX)
                ? SerializedFile.read(parameter.substring(FILE_PREFIX.length()), BenchmarkTask.class)
                : new BenchmarkTask(Suite.open(List.of(parameter)).getFirst().toTimedMethod(RunSettings.DEFAULT), null);
    }

    static String toParameter(SerializedFile file) {
        return FILE_PREFIX + file.getPath();
    }

    GuestCall openGuest(Configuration configuration, boolean counting) throws IOException {
        return reference == null
                ? GuestCall.openLive(target, configuration, counting)
                : GuestCall.openChecked(target, configuration, counting, reference);
    }

    /** Parses the JMH parameters {@code vm} and {@code dispatch}. */
    static Configuration parseConfiguration(String vm, String dispatch) {
        int levelStart = vm.lastIndexOf('-');
        List<MachineVariant> variants = vm.contains(":") && levelStart > 0
                ? List.of(MachineVariant.parse(vm.substring(0, levelStart)))
                : Machines.listAllVariants();
        List<Configuration> valid = Machines.createConfigurations(variants, List.of(Optimisation.values()), List.of());
        return valid.stream()
                .filter(configuration -> formatVmParameter(configuration).equalsIgnoreCase(vm))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown vm " + vm + "; expected one of "
                        + valid.stream().map(BenchmarkTask::formatVmParameter).toList()))
                .with(Dispatch.valueOf(dispatch.toUpperCase(Locale.ROOT)));
    }

    /** The JMH parameter {@code vm}: the machine's name, parameters and level, if any, as in {@code register-full}. */
    static String formatVmParameter(Configuration configuration) {
        return configuration.label().replace(' ', '-');
    }
}
