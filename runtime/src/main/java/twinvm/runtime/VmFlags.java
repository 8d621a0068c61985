package twinvm.runtime;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagReport;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.flags.InvalidFlagException;
import twinvm.runtime.flags.NoOpFlags;
import twinvm.runtime.logging.LogConfiguration;
import twinvm.runtime.management.options.MemoryFlags;

/**
 * Reads {@code -X} and {@code -XX} flags, spelled and meant as in HotSpot. Each takes effect, is accepted because it
 * cannot change a program's result ({@link NoOpFlags}), or is rejected by name.
 *
 * <p>twinvm's own are {@code --heap=NAME}, {@code --large-heap}, {@code --max-stack-memory=SIZE} and
 * {@code --memory}.
 */
public final class VmFlags {
    private static final String UNKNOWN = "unrecognized VM option; docs/memory-model.md lists the flags";
    private static final String INTEGER_CACHE_PROPERTY = "java.lang.Integer.IntegerCache.high";

    private final VmOptions options;
    private final FlagSet flags = new FlagSet();

    private VmFlags(VmOptions options) {
        this.options = options;
    }

    /**
     * Sets the options that the flags ask for.
     *
     * @throws InvalidFlagException if one is unknown, out of range or in conflict with another
     */
    public static void apply(List<String> arguments, VmOptions options) {
        if (!arguments.isEmpty()) {
            VmFlags parser = new VmFlags(options);
            arguments.forEach(parser::parseArgument);
            parser.applyAll(arguments);
        }
    }

    private void parseArgument(String text) {
        List<LogConfiguration> logs = options.memory.logs;
        switch (text) {
            case "-Xlog:disable" -> logs.clear();
            case "-verbose:gc" -> flags.put("PrintGC", new Flag(text, "+"));
            case "-verbose", "-verbose:class" -> logs.add(LogConfiguration.parse("-Xlog:class+load,class+unload"));
            case "-Xnoclassgc" -> flags.put("ClassUnloading", new Flag(text, "-"));
            case "-XX:+AlwaysTenure" -> setTenuringThreshold(new Flag(text, "0"), false);
            case "-XX:+NeverTenure" -> setTenuringThreshold(new Flag(text, "16"), true);
            default -> {
                if (!NoOpFlags.isNoOpOption(text)) {
                    parseByPrefix(text);
                }
            }
        }
    }

    private void parseByPrefix(String text) {
        if (text.startsWith("-XX:+") || text.startsWith("-XX:-")) {
            flags.put(text.substring("-XX:+".length()), new Flag(text, text.substring(4, 5)));
        } else if (text.startsWith("-XX:MaxTenuringThreshold=")) {
            setTenuringThreshold(new Flag(text, text.substring(text.indexOf('=') + 1)), false);
        } else if (text.startsWith("-XX:")) {
            parseNamed(text, "-XX:".length());
        } else if (text.startsWith("--") || text.startsWith("-D")) {
            parseNamed(text, 2);
        } else if (text.startsWith("-Xloggc:")) {
            flags.put("Xloggc", new Flag(text, text.substring("-Xloggc:".length())));
        } else if (text.startsWith("-Xlog")) {
            options.memory.logs.add(LogConfiguration.parse(text));
        } else {
            parseSize(text);
        }
    }

    /** The last of {@code MaxTenuringThreshold}, {@code AlwaysTenure} and {@code NeverTenure} overrides the others. */
    private void setTenuringThreshold(Flag threshold, boolean neverTenure) {
        flags.put("MaxTenuringThreshold", threshold);
        flags.take("NeverTenure");
        if (neverTenure) {
            flags.put("NeverTenure", new Flag(threshold.text(), "+"));
        }
    }

    private void parseNamed(String text, int nameStart) {
        int equals = text.indexOf('=');
        String name = text.substring(nameStart, equals < 0 ? text.length() : equals);
        String bare = text.startsWith("--") ? "+" : "";
        flags.put(name, new Flag(text, equals < 0 ? bare : text.substring(equals + 1)));
    }

    private void parseSize(String text) {
        int valueStart = Math.min(text.length(), "-Xmx".length());
        Flag flag = new Flag(text, text.substring(valueStart));
        switch (text.substring(0, valueStart)) {
            case "-Xms" -> flags.put("InitialHeapSize", flag);
            case "-Xmx" -> flags.put("MaxHeapSize", flag);
            case "-Xss" -> flags.put("Xss", flag);
            case "-Xmn" -> {
                flags.put("NewSize", flag);
                flags.put("MaxNewSize", flag);
            }
            default -> flags.put(text, flag);
        }
    }

    private void applyAll(List<String> arguments) {
        Map<String, Flag> commandLineFlags = flags.copyRemaining();
        NoOpFlags.takeAll(flags);
        MemoryFlags.apply(flags, options.memory);
        applyRuntime();
        List<String> report = options.memory.flagReport;
        if (flags.takeSwitch("PrintVMOptions")) {
            report.addAll(FlagReport.formatOptions(arguments));
        }
        if (flags.takeSwitch("PrintCommandLineFlags")) {
            report.add(createReport(commandLineFlags).formatCommandLine());
        }
        if (flags.takeSwitch("PrintFlagsFinal")) {
            report.addAll(createReport(commandLineFlags).formatTable());
        }
        if (flags.takeSwitch("IgnoreUnrecognizedVMOptions")) {
            flags.copyRemaining().keySet().stream()
                    .filter(name -> !isKnownToHotSpot(name))
                    .forEach(flags::take);
        }
        MemoryFlags.rejectUnsupported(flags);
        flags.rejectRemaining(UNKNOWN);
    }

    private FlagReport createReport(Map<String, Flag> commandLineFlags) {
        FlagReport report = new FlagReport(commandLineFlags);
        MemoryFlags.addFlagsTo(report, options.memory);
        report.add("int", "ActiveProcessorCount", options.processorCount);
        report.add("int", "MaxJavaStackTraceDepth", options.maxStackTraceDepth % Integer.MAX_VALUE);
        report.add("bool", "ShowCodeDetailsInExceptionMessages", options.detailedNullMessages);
        return report;
    }

    private void applyRuntime() {
        Flag processors = flags.take("ActiveProcessorCount");
        if (processors != null && !List.of("-1", "0").contains(processors.value())) {
            options.processorCount = processors.parseInt(1, Integer.MAX_VALUE);
        }
        int depth = flags.takeInt("MaxJavaStackTraceDepth", 0, Integer.MAX_VALUE / 2, options.maxStackTraceDepth);
        options.maxStackTraceDepth = depth == 0 ? Integer.MAX_VALUE : depth;
        if (!flags.takeSwitch("StackTraceInThrowable", true)) {
            options.maxStackTraceDepth = 0;
        }
        options.detailedNullMessages = flags.takeSwitch("ShowCodeDetailsInExceptionMessages", true);
        Flag cacheMax = flags.take("AutoBoxCacheMax");
        if (cacheMax != null) {
            options.properties.put(INTEGER_CACHE_PROPERTY, Integer.toString(cacheMax.parseInt(0, Integer.MAX_VALUE)));
        }
    }

    /** A flag that HotSpot would obey must not be ignored. The host has the list of them. */
    private static boolean isKnownToHotSpot(String name) {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(name);
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}
