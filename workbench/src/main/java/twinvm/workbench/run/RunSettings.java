package twinvm.workbench.run;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that all executions of a program share, on every VM and in every host process.
 *
 * @param arguments for the guest's {@code main}
 * @param flags for the guest VM, as {@link GuestFlags} reads them
 * @param maxInstructions {@link #UNLIMITED} or the count at which to stop the guest
 * @param timeout the time after which to stop it
 */
public record RunSettings(
        List<String> arguments,
        List<String> flags,
        long maxInstructions,
        @Nullable Duration timeout) implements Serializable {

    /** No instruction limit. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** No arguments, flags or limits. */
    public static final RunSettings DEFAULT = new RunSettings(List.of(), List.of(), UNLIMITED, null);

    private static final long MAX_STEPPED_INSTRUCTIONS = 10_000_000;

    public RunSettings {
        arguments = List.copyOf(arguments);
        flags = List.copyOf(flags);
    }

    /** Whether a limit may stop the guest, in which case its counts are reported. */
    public boolean isLimited() {
        return maxInstructions != UNLIMITED || timeout != null;
    }

    /** Whether the instruction limit is so low that much of the run is stepped, and no technique would be faster. */
    public boolean hasLowLimit() {
        return maxInstructions <= MAX_STEPPED_INSTRUCTIONS;
    }

    /** Parses {@link #flags} into options for one VM. */
    public GuestFlags parseFlags() {
        return new GuestFlags(flags);
    }

    /** For repeating a run that is known to end. */
    public RunSettings withoutLimits() {
        return new RunSettings(arguments, flags, UNLIMITED, null);
    }

    /** For repeating a run whose logs and dumps have been written. */
    public RunSettings withoutDiagnostics() {
        return withFlags(flags.stream()
                .filter(flag -> !GuestFlags.isDiagnosticFlag(flag))
                .toList());
    }

    /** With other arguments for {@code main}. */
    public RunSettings withArguments(List<String> changed) {
        return new RunSettings(changed, flags, maxInstructions, timeout);
    }

    /** With one more flag, which overrides earlier ones. */
    public RunSettings withFlag(String flag) {
        return withFlags(Stream.concat(flags.stream(), Stream.of(flag)).toList());
    }

    private RunSettings withFlags(List<String> changed) {
        return new RunSettings(arguments, changed, maxInstructions, timeout);
    }
}
