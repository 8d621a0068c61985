package twinvm.workbench.timing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.Vm;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.workbench.Configuration;
import twinvm.workbench.Run;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;

/** A method that is called repeatedly in one VM. */
public final class GuestCall implements AutoCloseable {
    private final TimedMethod target;
    private final HostEnvironment environment;
    private final ChecksumOutput output;
    private final Execution execution;
    private final Vm vm;
    private ResultCheck check = new ResultCheck(null);
    private @Nullable ReplayLog ownRecording;

    GuestCall(
            TimedMethod target,
            Configuration configuration,
            boolean counting,
            HostEnvironment environment,
            ChecksumOutput output) {
        this.target = target;
        this.environment = environment;
        this.output = output;
        execution = new Execution(configuration, target.settings(), GuestStreams.ofNull(), counting)
                .withHostEnvironment(environment);
        vm = execution.load(target.program());
    }

    /** Each call uses live host I/O, as a peer's does, but may not change a file. */
    public static GuestCall openLive(TimedMethod target, Configuration configuration, boolean counting) {
        ChecksumOutput output = new ChecksumOutput();
        HostEnvironment environment =
                HostEnvironment.newLive(InputStream.nullInputStream(), output, OutputStream.nullOutputStream());
        environment.forbidFileChanges();
        return new GuestCall(target, configuration, counting, environment, output);
    }

    /** Each call replays {@code recording} from its start. */
    static GuestCall openReplay(
            TimedMethod target, Configuration configuration, boolean counting, ReplayLog recording) {
        ChecksumOutput output = new ChecksumOutput();
        HostEnvironment environment = HostEnvironment.newReplaying(recording, output, OutputStream.nullOutputStream());
        return new GuestCall(target, configuration, counting, environment, output);
    }

    /** Calls are checked against {@code reference}, and replay it if that is the only way not to change files. */
    public static GuestCall openChecked(
            TimedMethod target, Configuration configuration, boolean counting, ReferenceRun reference)
            throws IOException {
        if (reference.changesFiles()) {
            return openCheckedReplay(target, configuration, counting, reference);
        }
        if (reference.readsClockOrEntropy()) {
            // Only a replay can be checked. A counting run follows a timed one, which has made that check.
            if (!counting) {
                try (GuestCall replay = openCheckedReplay(target, configuration, false, reference)) {
                    replay.call();
                }
            }
            return openLive(target, configuration, counting);
        }
        GuestCall guest = openLive(target, configuration, counting);
        guest.check = new ResultCheck(reference);
        return guest;
    }

    private static GuestCall openCheckedReplay(
            TimedMethod target, Configuration configuration, boolean counting, ReferenceRun reference)
            throws IOException {
        ReplayLog recording = ReplayLog.load(reference.recording().toPath());
        GuestCall guest = openReplay(target, configuration, counting, recording);
        guest.ownRecording = recording;
        guest.check = new ResultCheck(reference);
        return guest;
    }

    /** Keeps the start of a host thread out of each call's time. This thread's stack must be as large as the VM's own. */
    public void adoptCurrentThread() {
        vm.adoptCurrentThread();
    }

    public CallResult call() {
        boolean isFirstCall = check.isFirstCall();
        if (!isFirstCall) {
            environment.rewindReplay();
        }
        long value = execution.callMethod(target.program().mainClass(), target.method());
        CallResult result =
                new CallResult(value, isFirstCall ? vm.getLauncher().hashObjectResult() : 0, output.takeChecksum());
        check.checkResult(result);
        if (isFirstCall && check.hasReference() && environment.getDivergence() != null) {
            throw new WrongResultException("wrong result: call 1 " + environment.getDivergence());
        }
        return result;
    }

    /** The counts of all calls so far. */
    public Run getCounts() {
        return execution.readCounts();
    }

    public long getCollectionNanos() {
        return vm.getHeap().getCollectionNanos();
    }

    public long getTranslationNanos() {
        return execution.getTranslationNanos();
    }

    @Override
    public void close() {
        execution.close();
        if (ownRecording != null) {
            ownRecording.close();
        }
    }
}
