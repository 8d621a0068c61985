package twinvm.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code java} launcher's options for modules, preview features and source files. */
final class JavaLauncherOptions {
    @Option(
            names = {"-p", "--module-path"},
            paramLabel = "PATH",
            description = "Modular jars, module directories, and directories of those.")
    @Nullable
    String modulePath;

    @Option(names = "--add-modules", paramLabel = "MODULE,...", description = "More root modules.")
    List<String> addedModules = new ArrayList<>();

    @Option(names = "--limit-modules", paramLabel = "MODULE,...", hidden = true)
    @Nullable
    String limitedModules;

    @Option(names = "--add-reads", paramLabel = "MODULE=TARGET", description = "Let MODULE read TARGET.")
    List<String> addedReads = new ArrayList<>();

    @Option(
            names = "--add-exports",
            paramLabel = "MODULE/PACKAGE=TARGET",
            description = "Export a package to a module, or to ALL-UNNAMED.")
    List<String> addedExports = new ArrayList<>();

    @Option(names = "--add-opens", paramLabel = "MODULE/PACKAGE=TARGET", description = "Open it for deep reflection.")
    List<String> addedOpens = new ArrayList<>();

    @Option(names = "--enable-preview", description = "Compile and run with Java's preview features.")
    boolean previewEnabled;

    @Option(
            names = "--source",
            paramLabel = "RELEASE",
            description = "Compile PROGRAM for this Java release, whatever its file is called.")
    @Nullable
    String sourceRelease;

    @Option(names = "--enable-native-access", paramLabel = "MODULE,...", hidden = true)
    List<String> nativeAccessModules = new ArrayList<>();

    @Option(names = "--illegal-native-access", paramLabel = "allow|warn|deny", hidden = true)
    @Nullable
    String illegalNativeAccess;

    @Option(names = "--sun-misc-unsafe-memory-access", paramLabel = "allow|warn|debug|deny", hidden = true)
    @Nullable
    String unsafeMemoryAccess;

    /** These select one of HotSpot's builds, and cannot change a result. */
    @Option(
            names = {"-server", "-client"},
            hidden = true)
    boolean vmVariant;

    /** The options that were given, as {@link twinvm.workbench.Program.Opener#launcherOptions} takes them. */
    List<String> toArguments() {
        List<String> arguments = new ArrayList<>();
        addOption(arguments, "--module-path", modulePath);
        addRepeatedOption(arguments, "--add-modules", addedModules);
        addOption(arguments, "--limit-modules", limitedModules);
        addRepeatedOption(arguments, "--add-reads", addedReads);
        addRepeatedOption(arguments, "--add-exports", addedExports);
        addRepeatedOption(arguments, "--add-opens", addedOpens);
        addOption(arguments, "--source", sourceRelease);
        addRepeatedOption(arguments, "--enable-native-access", nativeAccessModules);
        addOption(arguments, "--illegal-native-access", illegalNativeAccess);
        addOption(arguments, "--sun-misc-unsafe-memory-access", unsafeMemoryAccess);
        if (previewEnabled) {
            arguments.add("--enable-preview");
        }
        return arguments;
    }

    private static void addRepeatedOption(List<String> arguments, String name, List<String> values) {
        for (String value : values) {
            addOption(arguments, name, value);
        }
    }

    private static void addOption(List<String> arguments, String name, @Nullable String value) {
        if (value != null) {
            arguments.addAll(List.of(name, value));
        }
    }
}
