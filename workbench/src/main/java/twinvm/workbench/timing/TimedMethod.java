package twinvm.workbench.timing;

import java.io.Serializable;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/**
 * A method to time.
 *
 * @param program its classes; the main class is the one that has the method
 * @param method {@code main}, or a static method without parameters
 * @param settings the guest's flags, and the arguments of {@code main}
 */
public record TimedMethod(OpenProgram program, String method, RunSettings settings) implements Serializable {
    /** For every call after the reference run, which has written the logs and dumps that the flags ask for. */
    public TimedMethod withoutDiagnostics() {
        return new TimedMethod(program, method, settings.withoutDiagnostics());
    }
}
