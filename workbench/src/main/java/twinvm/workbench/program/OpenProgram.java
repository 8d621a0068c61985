package twinvm.workbench.program;

import java.io.Serializable;
import twinvm.workbench.Program;

/**
 * The implementation of {@link Program}: code and the class to start in. It is serializable so that a timing fork
 * need not compile it again.
 *
 * @param main the internal name of the main class
 */
public record OpenProgram(ProgramCode code, String main) implements Program, Serializable {

    /** Casts {@code program} to its only implementation. */
    public static OpenProgram of(Program program) {
        return (OpenProgram) program;
    }

    /** The program's class path. */
    public ClassPath getClassPath() {
        return code.classPath();
    }

    @Override
    public String mainClass() {
        return main.replace('/', '.');
    }

    @Override
    public boolean isDalvik() {
        return getClassPath().hasDalvikCode();
    }

    @Override
    public void close() {
        code.close();
    }
}
