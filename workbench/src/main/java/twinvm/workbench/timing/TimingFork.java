package twinvm.workbench.timing;

import java.io.File;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.runtime.launch.GuestCallException;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Timing;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;

/** The process that times one column of a comparison. Each run replays the first column's, and so changes nothing. */
public final class TimingFork {
    private final Job job;
    private final ReplayLog recording;
    private long translationNanos;

    /**
     * What to time.
     *
     * @param exitStatus how the counted run ended
     * @param runsEarly whether to make the first run while other forks warm up too
     * @param result where to write the {@link Timing}
     */
    record Job(
            TimedMethod target,
            Configuration configuration,
            int exitStatus,
            boolean runsEarly,
            File recording,
            File result)
            implements Serializable {}

    private TimingFork(Job job, ReplayLog recording) {
        this.job = job;
        this.recording = recording;
    }

    /** Takes the path of a {@link SerializedFile} that holds the job. */
    public static void main(String[] args) throws Exception {
        ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(1)));
        Job job = SerializedFile.read(args[0], Job.class);
        try (var result = new ObjectOutputStream(
                        Files.newOutputStream(job.result().toPath()));
                ReplayLog recording = ReplayLog.load(job.recording().toPath())) {
            result.writeObject(new TimingFork(job, recording).measure());
        } catch (WrongResultException | GuestCallException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** A fresh VM for each run keeps static state from carrying over, but under {@code inline} it is never warm. */
    private Timing measure() throws Exception {
        if (job.configuration().dispatch() != Dispatch.INLINE) {
            return measureWarm(this::timeFreshVm, SteadyState.FRESH_VM_TIMEOUT);
        }
        try (GuestCall guest = GuestCall.openReplay(job.target(), job.configuration(), false, recording)) {
            guest.adoptCurrentThread();
            return measureWarm(() -> timeCall(guest), SteadyState.REPEATED_CALL_TIMEOUT);
        }
    }

    private Timing measureWarm(LongSupplier timer, Duration warmUpTimeout) throws Exception {
        if (job.runsEarly()) {
            long _ = timer.getAsLong();
        }
        // The end of standard output says that this fork is ready, and the end of its input that no other is running.
        System.out.close();
        System.in.transferTo(OutputStream.nullOutputStream());
        List<Long> samples = SteadyState.collectSamples(timer, warmUpTimeout, job.runsEarly());
        return new Timing(samples, translationNanos);
    }

    private long timeCall(GuestCall guest) {
        long translatedBefore = translationNanos;
        long start = System.nanoTime();
        guest.call();
        long elapsed = System.nanoTime() - start;
        translationNanos = guest.getTranslationNanos();
        return elapsed - (translationNanos - translatedBefore);
    }

    private long timeFreshVm() {
        // Otherwise the host would collect the earlier VMs during a timed run.
        System.gc();
        OutputStream discarded = OutputStream.nullOutputStream();
        Execution execution = new Execution(job.configuration(), job.target().settings(), GuestStreams.ofNull(), false)
                .withHostEnvironment(HostEnvironment.newReplaying(recording, discarded, discarded));
        execution.load(job.target().program());
        long start = System.nanoTime();
        int status = execution.run(job.target().program()).exitStatus();
        long elapsed = System.nanoTime() - start;
        if (status != job.exitStatus()) {
            throw new WrongResultException("a timed run ended with status " + status + ", not " + job.exitStatus());
        }
        translationNanos = execution.getTranslationNanos();
        return elapsed - translationNanos;
    }
}
