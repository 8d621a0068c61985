package twinvm.dispatch.interpreter;

/**
 * The options of an {@link Interpreter}.
 *
 * @param counting whether it counts executed instructions
 * @param compileThreshold under {@link DispatchTechnique#INLINE}, the calls or loop iterations before compilation
 * @param backgroundCompilation whether the interpreter continues while another host thread compiles
 */
public record InterpreterOptions(
        DispatchTechnique technique, boolean counting, int compileThreshold, boolean backgroundCompilation) {
    /** The host interprets new compiled code at first, more slowly than the loop runs, so only hot code gains. */
    public static final int DEFAULT_COMPILE_THRESHOLD = 700;

    /** The number of dispatches depends on when compiled code arrives, so a run that counts waits for it. */
    public InterpreterOptions {
        backgroundCompilation &= !counting && compileThreshold > 0;
    }

    public InterpreterOptions(DispatchTechnique technique, boolean counting, int compileThreshold) {
        this(technique, counting, compileThreshold, true);
    }

    public InterpreterOptions(DispatchTechnique technique, boolean counting) {
        this(technique, counting, DEFAULT_COMPILE_THRESHOLD);
    }
}
