package twinvm.workbench.run;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import twinvm.dispatch.interpreter.InterpreterOptions;
import twinvm.runtime.VmFlags;
import twinvm.runtime.VmOptions;
import twinvm.runtime.flags.InvalidFlagException;
import twinvm.runtime.management.options.CollectorRegistry;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.machines.ApiAdapters;

/** Parses the guest VM's flags, which have HotSpot's syntax. No flag is ignored. */
public final class GuestFlags {
    private static final List<String> ASSERTION_FLAGS = List.of(
            "-ea",
            "-da",
            "-esa",
            "-dsa",
            "-enableassertions",
            "-disableassertions",
            "-enablesystemassertions",
            "-disablesystemassertions");

    private static final List<String> DIAGNOSTIC_FLAGS =
            List.of("-Xlog", "-verbose", "-XX:+Print", "-XX:+Trace", "-XX:+HeapDump", "--memory");

    private static final String TIME_SLICE = "--time-slice=";
    private static final String SEED = "--seed=";
    private static final String COMPILE_THRESHOLD = "-XX:CompileThreshold=";

    private final VmOptions vmOptions = new VmOptions();
    private final List<String> memoryFlags = new ArrayList<>();
    private int compileThreshold = InterpreterOptions.DEFAULT_COMPILE_THRESHOLD;
    private boolean backgroundCompilation = true;
    private boolean escapeAnalysis;
    private boolean eliminateAllocations = true;
    private boolean dropDeadReferences;
    private boolean verifyTranslation;

    /** Throws an {@link InputException} that names the first flag that is unknown or invalid. */
    public GuestFlags(List<String> flags) {
        for (String flag : flags) {
            parseFlag(flag);
            if (isFlag(flag)) {
                vmOptions.flags.add(flag);
            }
        }
        try {
            VmFlags.apply(memoryFlags, vmOptions);
        } catch (InvalidFlagException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    /** Whether a command-line argument has the form of a guest flag, valid or not. */
    public static boolean isFlag(String argument) {
        return argument.startsWith("-X")
                || argument.startsWith("-D")
                || argument.startsWith("-verbose")
                || argument.equals("-noverify")
                || isAssertionFlag(argument);
    }

    /** Whether {@code flag} enables or disables assertions. */
    public static boolean isAssertionFlag(String flag) {
        int colon = flag.indexOf(':');
        return ASSERTION_FLAGS.contains(colon < 0 ? flag : flag.substring(0, colon));
    }

    /** Whether a flag makes the VM print or dump something, and has no effect on the guest. */
    static boolean isDiagnosticFlag(String flag) {
        return DIAGNOSTIC_FLAGS.stream().anyMatch(flag::startsWith);
    }

    private void parseFlag(String flag) {
        if (flag.startsWith("-D")) {
            parseProperty(flag);
            if (CollectorRegistry.isConfigurationProperty(
                    flag.substring("-D".length()).split("=", 2)[0])) {
                memoryFlags.add(flag);
            }
        } else if (isAssertionFlag(flag)) {
            vmOptions.assertions.add(flag);
        } else if (flag.startsWith(TIME_SLICE)) {
            vmOptions.timeSlice = (int) parseNumber(flag, 1, Integer.MAX_VALUE);
        } else if (flag.startsWith(COMPILE_THRESHOLD)) {
            compileThreshold = (int) parseNumber(flag, 0, Integer.MAX_VALUE);
        } else if (flag.equals("-Xbatch") || flag.equals("-XX:-BackgroundCompilation")) {
            backgroundCompilation = false;
        } else if (flag.equals("-XX:+BackgroundCompilation")) {
            backgroundCompilation = true;
        } else if (flag.startsWith(SEED)) {
            vmOptions.seed = parseNumber(flag, Long.MIN_VALUE, Long.MAX_VALUE);
        } else {
            parseBooleanFlag(flag);
        }
    }

    private static long parseNumber(String flag, long min, long max) {
        try {
            long value = Long.parseLong(flag.substring(flag.indexOf('=') + 1));
            if (value < min || value > max) {
                throw new InputException(flag + ": expected a number from " + min + " to " + max);
            }
            return value;
        } catch (NumberFormatException e) {
            throw new InputException(flag + ": expected an integer");
        }
    }

    private void parseProperty(String flag) {
        int equals = flag.indexOf('=');
        String key = flag.substring("-D".length(), equals < 0 ? flag.length() : equals);
        if (key.isEmpty()) {
            throw new InputException(flag + " names no property; write -Dkey=value");
        }
        vmOptions.properties.put(key, equals < 0 ? "" : flag.substring(equals + 1));
    }

    private void parseBooleanFlag(String flag) {
        boolean enabled = flag.startsWith("-XX:+");
        String name = enabled || flag.startsWith("-XX:-") ? flag.substring("-XX:+".length()) : "";
        switch (name) {
            case "DoEscapeAnalysis" -> escapeAnalysis = enabled;
            case "DropDeadReferences" -> dropDeadReferences = enabled;

            case "EliminateAllocations" -> eliminateAllocations = enabled;
            case "VerifyTranslation" -> verifyTranslation = enabled;
            default -> memoryFlags.add(flag);
        }
    }

    /** The options for one VM. */
    public VmOptions getVmOptions() {
        return vmOptions;
    }

    /** What the guest's {@code System.out} encodes in: the flags' choice, or else the host's, which the guest inherits. */
    public Charset getOutputCharset() {
        for (String key : List.of("stdout.encoding", "sun.stdout.encoding", "file.encoding")) {
            String name = vmOptions.properties.getOrDefault(key, System.getProperty(key));
            if (name != null) {
                try {
                    return Charset.forName(name);
                } catch (IllegalArgumentException unknown) {
                    break; // as the class library does
                }
            }
        }
        return Charset.defaultCharset();
    }

    /** The number of invocations or loop iterations after which the template JIT compiles a method. */
    public int getCompileThreshold() {
        return compileThreshold;
    }

    public boolean isBackgroundCompilation() {
        return backgroundCompilation;
    }

    /** Whether the translator may replace objects by their fields. */
    public boolean isEscapeAnalysisEnabled() {
        return escapeAnalysis && eliminateAllocations;
    }

    /** The level and passes of {@code configuration}, with the flags that apply to code translated for a VM. */
    public TranslatorOptions createTranslatorOptions(Configuration configuration) {
        return ApiAdapters.toTranslatorOptions(configuration)
                .withEscapeAnalysis(isEscapeAnalysisEnabled())
                .withKeepAlive(!dropDeadReferences)
                .withVerify(verifyTranslation);
    }
}
