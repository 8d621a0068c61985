package twinvm.workbench.compare;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import twinvm.workbench.Configuration;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;

/** A column of a comparison. Columns share one program, except those that run the output of another compiler. */
public record RunConfiguration(OpenProgram program, Configuration configuration, String label) implements Serializable {
    public RunConfiguration(OpenProgram program, Configuration configuration) {
        this(program, configuration, configuration.label());
    }

    /** {@code columns} with labels that also distinguish dispatch techniques. */
    static List<RunConfiguration> relabelColumns(List<RunConfiguration> columns) {
        List<Configuration> all =
                columns.stream().map(RunConfiguration::configuration).toList();
        return columns.stream()
                .map(column ->
                        new RunConfiguration(column.program, column.configuration, column.configuration.label(all)))
                .toList();
    }

    /** A column for each of the configurations that can run the program, in a mutable list. */
    public static List<RunConfiguration> of(OpenProgram program, List<Configuration> configurations) {
        List<RunConfiguration> columns = new ArrayList<>();
        for (Configuration configuration : configurations) {
            if (Machines.get(configuration).canRun(program)) {
                columns.add(new RunConfiguration(program, configuration));
            }
        }
        return columns;
    }

    boolean translates() {
        return Machines.get(configuration).takesOptimisationLevel();
    }
}
