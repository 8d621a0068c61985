package twinvm.workbench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of executing a program once. The counts exclude the boot of the VM.
 *
 * @param configuration how it was executed
 * @param exitStatus the guest's exit status
 * @param app counts of code from the program's class path
 * @param library counts of JDK code and of code that the VM generated
 * @param methods every application method that ran, hottest first
 * @param libraryMethods every other method that ran, hottest first
 * @param heap allocations and collections
 * @param stop why the guest was stopped, or null if the guest ended by itself
 * @param timing the time of separate, warmed runs with counters off, or null if none were made
 * @param mispredictions of the dispatch jump, in application and library code; empty unless they were simulated
 */
public record Run(
        Configuration configuration,
        int exitStatus,
        Counts app,
        Counts library,
        List<MethodCounts> methods,
        List<MethodCounts> libraryMethods,
        HeapCounts heap,
        @Nullable Stop stop,
        @Nullable Timing timing,
        Map<Predictor, Long> mispredictions) {

    /** A run without simulated mispredictions. */
    public Run(
            Configuration configuration,
            int exitStatus,
            Counts app,
            Counts library,
            List<MethodCounts> methods,
            List<MethodCounts> libraryMethods,
            HeapCounts heap,
            @Nullable Stop stop,
            @Nullable Timing timing) {
        this(configuration, exitStatus, app, library, methods, libraryMethods, heap, stop, timing, Map.of());
    }

    /** Application and library together. */
    public Counts total() {
        return app.plus(library);
    }

    /**
     * Whether a limit or an interrupt stopped it, so that its output and counts are incomplete. False for a deadlock.
     */
    public boolean isCutShort() {
        return stop != null && stop.reason() != Stop.Reason.DEADLOCK;
    }

    /** The application method with exactly this {@linkplain MethodCounts#name() name}, if it ran. */
    public Optional<MethodCounts> method(String name) {
        return methods.stream().filter(method -> method.name().equals(name)).findFirst();
    }

    /** This run with {@code measured} as its timing. */
    public Run with(Timing measured) {
        return new Run(
                configuration, exitStatus, app, library, methods, libraryMethods, heap, stop, measured, mispredictions);
    }

    /** This run with {@code simulated} as its mispredictions. */
    public Run withMispredictions(Map<Predictor, Long> simulated) {
        return new Run(configuration, exitStatus, app, library, methods, libraryMethods, heap, stop, timing, simulated);
    }
}
