package twinvm.cli;

import java.util.List;
import java.util.function.Supplier;
import twinvm.workbench.InputException;
import twinvm.workbench.program.OpenProgram;

/**
 * One line of a {@link WorkloadFile}.
 *
 * @param location the file and the line number
 */
record Workload(String name, String location, ProgramOptions options) {
    List<String> getArguments() {
        return options.arguments;
    }

    OpenProgram openProgram() {
        return locateErrors(options::openProgram);
    }

    /** Calls {@code action}, and prefixes the message of its {@link InputException} with {@link #location}. */
    <T> T locateErrors(Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw new InputException(location + ": " + e.getMessage());
        }
    }
}
