package twinvm.workbench.compare;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Observer;
import twinvm.workbench.Predictor;
import twinvm.workbench.Run;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.PredictorSimulator;
import twinvm.workbench.run.RunSettings;

/** Runs a program repeatedly with identical host I/O: the first run records it, and the others replay it, perhaps
 * concurrently. */
final class ReplaySession implements AutoCloseable {
    private final ReplayLog recording = new ReplayLog();
    private final InputStream in;
    private final Consumer<String> progress;
    private final boolean countsWithJit;
    private volatile boolean recorded;
    private volatile boolean logged;

    ReplaySession(InputStream in, Consumer<String> progress, boolean countsWithJit) {
        this.countsWithJit = countsWithJit;
        this.in = in;
        this.progress = progress;
    }

    /** The host I/O of the first run. */
    ReplayLog getRecording() {
        return recording;
    }

    /** Whether a VM has written to its log. */
    boolean hasLogged() {
        return logged;
    }

    /** Runs {@code column} for its counts only. {@code activity} is the progress message. */
    Run runForCounts(RunConfiguration column, RunSettings settings, String activity) {
        progress.accept(activity);
        return run(column, settings.withoutDiagnostics(), 0, OutputStream.nullOutputStream(), null)
                .run();
    }

    /** Replays {@code column} under the branch predictors. The result is empty if the run is cut short. */
    Map<Predictor, Long> simulatePredictors(RunConfiguration column, RunSettings settings) {
        progress.accept("simulating branch predictors on " + column.label());
        PredictorSimulator simulator = new PredictorSimulator();
        OutputStream discarded = OutputStream.nullOutputStream();
        // The counted run has ended within the limits, and stepping must not turn that into a timeout.
        RunSettings unlimited = settings.withoutDiagnostics().withoutLimits();
        Run run = new Execution(column.configuration(), unlimited, GuestStreams.ofLog(discarded), false)
                .withHostEnvironment(HostEnvironment.newReplaying(recording, discarded, discarded))
                .withUserCache()
                .addProbe(_ -> simulator)
                .run(column.program());
        return run.isCutShort() ? Map.of() : simulator.getMispredictions();
    }

    /** Repeats a run in order to retain the block {@code retainedBlock} of its output. */
    CapturedRun repeatRun(CapturedRun previous, RunSettings settings, int retainedBlock) {
        progress.accept("finding the difference on " + previous.getLabel());
        return run(
                previous.column(), settings.withoutDiagnostics(), retainedBlock, OutputStream.nullOutputStream(), null);
    }

    /** Runs {@code column}. The VM's own logs go to {@code log}, under the column's label. */
    CapturedRun run(RunConfiguration column, RunSettings settings, OutputStream log, @Nullable Observer observer) {
        String label = column.label();
        progress.accept("counting on " + label);
        return run(column, settings, 0, new LabelledLog(log, label), observer);
    }

    private CapturedRun run(
            RunConfiguration column,
            RunSettings settings,
            int retainedBlock,
            OutputStream log,
            @Nullable Observer observer) {
        Charset charset = settings.parseFlags().getOutputCharset();
        OutputCapture out = new OutputCapture(retainedBlock, charset);
        OutputCapture err = new OutputCapture(retainedBlock, charset);
        HostEnvironment environment = recorded
                ? HostEnvironment.newReplaying(recording, out, err)
                : HostEnvironment.newRecording(recording, in, out, err);
        recorded = true;
        boolean usesJit =
                countsWithJit && column.configuration().dispatch() == Dispatch.SWITCH && !settings.hasLowLimit();
        Configuration configuration = usesJit ? column.configuration().with(Dispatch.INLINE) : column.configuration();
        Run run = new Execution(configuration, settings, GuestStreams.ofLog(log), true)
                .withHostEnvironment(environment)
                .withUserCache()
                .addObserver(observer)
                .run(column.program());
        return new CapturedRun(
                column,
                usesJit ? SwitchCounts.deriveFrom(run) : run,
                out,
                err,
                environment.getNondeterminismSources(),
                environment.getDivergence());
    }

    @Override
    public void close() {
        recording.close();
    }

    /** Prints a heading before the first byte, if there is one. */
    private final class LabelledLog extends OutputStream {
        private final OutputStream log;
        private String title;

        LabelledLog(OutputStream log, String label) {
            this.log = log;
            this.title = "--- " + label + " ---" + System.lineSeparator();
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            log.write(title.getBytes(StandardCharsets.UTF_8));
            title = "";
            logged = true;
            log.write(bytes, offset, length);
        }
    }
}
