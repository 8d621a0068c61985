package twinvm.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.UnmatchedArgsBinding;
import picocli.CommandLine.Option;
import picocli.CommandLine.UnmatchedArgumentException;
import twinvm.workbench.InputException;
import twinvm.workbench.run.GuestFlags;
import twinvm.workbench.run.RunSettings;

/** The options of every command that runs a guest: its VM's flags, and limits on the run. */
final class GuestOptions {
    /** Goes in the footer of a command's help, because picocli does not know these flags. */
    static final String FLAGS_HELP = "%nFlags for the guest VM have the syntax of java's:%n"
            + "  -Xmx8m  -Xss256k  -XX:SurvivorRatio=4  -Xlog:gc  -Dkey=value  -ea";

    /** The options that affect only a running guest. */
    static final Set<String> NAMES = Set.of(
            "--max-instructions",
            "--timeout",
            "--time-slice",
            "--seed",
            "--heap",
            "--large-heap",
            "--max-stack-memory",
            "--memory");

    private List<String> hotSpotFlags = List.of();
    private @Nullable CommandSpec command;

    @Option(
            names = "--max-instructions",
            paramLabel = "N",
            description = "Stop the guest after N instructions and print its stack.")
    long maxInstructions = RunSettings.UNLIMITED;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Stop the guest after this long: 10 or 10s, 500ms, 2m.")
    @Nullable
    Duration timeout;

    @Option(
            names = "--time-slice",
            paramLabel = "N",
            description = "Switch threads after N calls and field stores. Default: 9973.")
    @Nullable
    Integer timeSlice;

    @Option(names = "--seed", paramLabel = "N", description = "Vary the interleaving of threads, reproducibly.")
    @Nullable
    Long seed;

    @Option(
            names = "--heap",
            paramLabel = "serial|dalvik",
            description = "HotSpot's generational heap (the default), or Android's mark-sweep heap, sized by"
                    + " -Ddalvik.vm.heapstartsize, heapgrowthlimit and heapsize.")
    @Nullable
    String heap;

    @Option(names = "--large-heap", description = "Let Android's heap grow past heapgrowthlimit to heapsize.")
    boolean largeHeap;

    @Option(
            names = "--max-stack-memory",
            paramLabel = "SIZE",
            description = "The limit on all thread stacks together, such as 64m.")
    @Nullable
    String maxStackMemory;

    @Option(names = "--memory", description = "Draw every data area at exit and at an OutOfMemoryError.")
    boolean memory;

    /** Receives the options that picocli does not match. Its annotation for that has no effect in a mixin. */
    void bindFlags(CommandSpec owner) {
        command = owner;
        owner.addUnmatchedArgsBinding(UnmatchedArgsBinding.forStringArrayConsumer(new ISetter() {
            @Override
            public <T> T set(T unknown) {
                hotSpotFlags = unknown instanceof String[] arguments ? List.of(arguments) : List.of();
                return unknown;
            }
        }));
    }

    /** The settings for a run with {@code arguments}. An invalid flag is reported here, before any work is done. */
    RunSettings toSettings(List<String> arguments) {
        if (maxInstructions <= 0) {
            throw new InputException("--max-instructions must be positive, not " + maxInstructions);
        }
        List<String> flags = listFlags();
        new GuestFlags(flags);
        return new RunSettings(arguments, flags, maxInstructions, timeout);
    }

    /** The guest VM's whole configuration as flags, which can be passed to a child process. */
    private List<String> listFlags() {
        for (String flag : hotSpotFlags) {
            if (command != null && !GuestFlags.isFlag(flag)) {
                throw new UnmatchedArgumentException(command.commandLine(), List.of(flag));
            }
        }
        List<String> flags = new ArrayList<>(hotSpotFlags);
        addIfGiven(flags, "--time-slice", timeSlice);
        addIfGiven(flags, "--seed", seed);
        addIfGiven(flags, "--heap", heap);
        addIfGiven(flags, "--max-stack-memory", maxStackMemory);
        if (largeHeap) {
            flags.add("--large-heap");
        }
        if (memory) {
            flags.add("--memory");
        }
        return flags;
    }

    private static void addIfGiven(List<String> flags, String name, @Nullable Object value) {
        if (value != null) {
            flags.add(name + "=" + value);
        }
    }
}
