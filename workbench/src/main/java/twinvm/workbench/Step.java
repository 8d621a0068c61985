package twinvm.workbench;

/**
 * An instruction that has been executed. Every execution of one instruction in a run has the same step.
 *
 * @param configuration the run that it belongs to
 * @param method class, method and descriptor, such as {@code com.example.Man.work()I}
 * @param application whether the method is the program's, and not the library's
 * @param offset in bytes for bytecode, in code units for Dalvik code
 * @param line its source line, or -1
 * @param text the instruction in listing syntax
 * @param category its kind
 */
public record Step(
        Configuration configuration,
        String method,
        boolean application,
        int offset,
        int line,
        String text,
        Category category) {}
