package twinvm.workbench.timing;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import twinvm.runtime.hostio.FileChangeException;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.workbench.Configuration;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.Machines;

/**
 * The only call of a benchmark that may change files. Every timed call is compared with its result.
 *
 * @param label the configuration that made it
 * @param result what it produced
 * @param repeatable whether a second call produced the same, so that every call must
 * @param nondeterminismSources the sources of nondeterminism that it used
 * @param recording its host I/O, for other VMs to replay
 */
public record ReferenceRun(
        String label,
        CallResult result,
        boolean repeatable,
        Set<NondeterminismSource> nondeterminismSources,
        File recording)
        implements Serializable {

    /** Calls {@code target} in the reference configuration, and saves its host I/O in {@code file}. */
    public static ReferenceRun record(TimedMethod target, Path file) throws IOException {
        // The baseline relies on no translator. Other machines get a level without constant folding.
        Configuration configuration = Stream.concat(Stream.of(Machines.BASELINE), Stream.of(Machine.values()))
                .filter(machine -> Machines.get(machine).canRun(target.program()))
                .map(machine -> Machines.createConfiguration(machine, Optimisation.COPY, List.of()))
                .findFirst()
                .orElseThrow();
        ChecksumOutput output = new ChecksumOutput();
        try (ReplayLog recording = new ReplayLog()) {
            HostEnvironment environment = HostEnvironment.newRecording(
                    recording, InputStream.nullInputStream(), output, OutputStream.nullOutputStream());
            CallResult result;
            boolean repeatable;
            try (GuestCall guest = new GuestCall(target, configuration, false, environment, output)) {
                result = guest.call();
                repeatable = isDeterministic(environment.getNondeterminismSources())
                        && isRepeatable(guest, environment, result);
            }
            recording.save(file);
            return new ReferenceRun(
                    configuration.label(),
                    result,
                    repeatable,
                    Set.copyOf(environment.getNondeterminismSources()),
                    file.toFile());
        }
    }

    private static boolean isRepeatable(GuestCall guest, HostEnvironment environment, CallResult first) {
        environment.forbidFileChanges();
        try {
            return guest.call().equals(first.withoutObjectHash())
                    && isDeterministic(environment.getNondeterminismSources());
        } catch (FileChangeException _) {
            return false;
        }
    }

    public boolean changesFiles() {
        return nondeterminismSources.contains(NondeterminismSource.FILE_CHANGES);
    }

    /** Whether any JVM must give the same result. */
    boolean isDeterministic() {
        return isDeterministic(nondeterminismSources);
    }

    private static boolean isDeterministic(Set<NondeterminismSource> sources) {
        return sources.stream().allMatch(NondeterminismSource.STANDARD_INPUT::equals);
    }

    /** Whether another of twinvm's VMs gives the same result only in a replay. */
    boolean readsClockOrEntropy() {
        return nondeterminismSources.contains(NondeterminismSource.CLOCK)
                || nondeterminismSources.contains(NondeterminismSource.ENTROPY);
    }
}
