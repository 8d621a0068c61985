package twinvm.benchmarks.plan;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.workbench.InputException;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.timing.TimedMethod;

/**
 * A method that is timed by calling it repeatedly in one VM.
 *
 * @param name how reports name it
 * @param program its classes; the "main class" is the one that has the method
 * @param method {@code main}, or a static method without parameters
 * @param arguments for {@code main}; if there are none, those of the plan apply
 */
public record BenchmarkTarget(String name, OpenProgram program, String method, List<String> arguments)
        implements Serializable {
    private static final String MAIN = "main";
    private static final String DEFAULT_METHOD = "run";

    /** A program's {@code main}. */
    public static BenchmarkTarget ofMain(OpenProgram program) {
        return ofMain(toSimpleName(program.main()), program, List.of());
    }

    /** A program's {@code main}, with its own name and arguments. */
    public static BenchmarkTarget ofMain(String name, OpenProgram program, List<String> arguments) {
        return new BenchmarkTarget(name, program, MAIN, List.copyOf(arguments));
    }

    /**
     * The methods that {@code Class.method} names. The class may omit its package, or be {@code package.*}.
     *
     * @throws InputException if there is none
     */
    public static List<BenchmarkTarget> findMethods(ProgramCode code, String pattern) {
        int dot = pattern.lastIndexOf('.');
        if (dot <= 0) {
            throw new InputException("--method " + pattern + " must name a class too, as Class.method");
        }
        String method = pattern.substring(dot + 1);
        List<BenchmarkTarget> targets = findClasses(
                        code, pattern.substring(0, dot).replace('.', '/'))
                .stream()
                .filter(name -> isCallable(code.classPath().readHeader(name), method))
                .map(name -> of(code, name, method))
                .toList();
        if (targets.isEmpty()) {
            throw new InputException(code.name() + " has no static method " + pattern + " without parameters");
        }
        return targets;
    }

    static BenchmarkTarget of(ProgramCode code, String className, String method) {
        boolean isDefaultMethod = method.equals(DEFAULT_METHOD) || method.equals(MAIN);
        String name = toSimpleName(className) + (isDefaultMethod ? "" : "." + method);
        return new BenchmarkTarget(name, new OpenProgram(code, className), method, List.of());
    }

    public TimedMethod toTimedMethod(RunSettings settings) {
        return new TimedMethod(program, method, arguments.isEmpty() ? settings : settings.withArguments(arguments));
    }

    /** This target with its fully qualified name. */
    BenchmarkTarget withQualifiedName() {
        return new BenchmarkTarget(program.mainClass() + "." + method, program, method, arguments);
    }

    private static List<String> findClasses(ProgramCode code, String name) {
        if (code.classPath().readHeader(name) != null) {
            return List.of(name);
        }
        Predicate<String> matches = name.endsWith("*")
                ? each -> each.equals(name.substring(0, name.length() - 1) + toSimpleName(each))
                : each -> toSimpleName(each).equals(name);
        return code.inputClasses().listClassNames().stream()
                .filter(matches)
                .sorted()
                .toList();
    }

    private static boolean isCallable(@Nullable ClassNode type, String name) {
        return type != null
                && type.methods.stream()
                        .anyMatch(method -> method.name.equals(name)
                                && !name.startsWith("<")
                                && (method.access & Opcodes.ACC_STATIC) != 0
                                && (method.desc.startsWith("()") || name.equals(MAIN)));
    }

    private static String toSimpleName(String internalName) {
        return internalName.substring(internalName.lastIndexOf('/') + 1);
    }
}
