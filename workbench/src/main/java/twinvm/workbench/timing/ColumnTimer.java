package twinvm.workbench.timing;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import twinvm.runtime.Vm;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.runtime.launch.GuestCallException;
import twinvm.runtime.threads.VmStoppedException;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.host.AotCache;
import twinvm.workbench.host.HostJava;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/** Times the columns of a comparison, each in a {@link TimingFork}. */
public final class ColumnTimer implements AutoCloseable {
    /** A run of a second or two. The first run of a longer program may be a sample, so it must be alone. */
    private static final long MAX_SHORT_INSTRUCTIONS = 300_000_000;

    /**
     * By default C2 omits the cases that have not run yet, and compiles the whole loop again when one does, which takes
     * longer than a small program runs. These make it compile every case at once, while the guest waits.
     */
    private static final List<String> LOOP_COMPILATION_FLAGS = List.of(
            "-XX:PerMethodTrapLimit=0",
            "-XX:PerBytecodeTrapLimit=0",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=BackgroundCompilation,twinvm.dispatch.loop.*::run,false");

    private final TemporaryDirectory directory = new TemporaryDirectory();
    private final Path recordingFile = directory.resolve("recording");
    private final RunSettings settings;
    private final ReplayLog recording;

    /** A program, and its counted run in the configuration to time. */
    public record Column(OpenProgram program, Run counted) {
        String getLabel() {
            return counted.configuration().label();
        }
    }

    /** A column could not be timed. The message says why. */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        public Failure(String message) {
            super(message);
        }
    }

    /** {@code recording} holds the host I/O of the first column's run. */
    public ColumnTimer(RunSettings settings, ReplayLog recording) throws IOException {
        this.settings = settings.withoutDiagnostics().withoutLimits();
        this.recording = recording;
        recording.save(recordingFile);
    }

    /**
     * The instructions of a second call of {@code main} in one VM, as a fraction of those of {@code counted}; 0 if that
     * call fails or prints something else. Class initialization and results kept in static fields lower it.
     */
    public double measureRepeatedShare(OpenProgram program, Run counted) {
        long instructions = counted.total().instructions();
        // Static state from the first call may prevent the second from terminating.
        RunSettings limited = new RunSettings(settings.arguments(), settings.flags(), 3 * instructions, null);
        try (GuestCall guest = GuestCall.openReplay(
                new TimedMethod(program, "main", limited), counted.configuration(), true, recording)) {
            CallResult first = guest.call();
            long before = guest.getCounts().total().instructions();
            return guest.call().equals(first)
                    ? (double) (guest.getCounts().total().instructions() - before) / instructions
                    : 0;
        } catch (GuestCallException | VmStoppedException _) {
            return 0;
        }
    }

    /**
     * Times each column, whose runs must end as its counted run did. Forks warm up in groups of at most {@code
     * maxForkCount}, but each is measured while the others wait.
     */
    public List<Timing> measureTimes(List<Column> columns, int maxForkCount, Consumer<String> progress)
            throws IOException, Failure {
        boolean isShort = columns.getFirst().counted().total().instructions() <= MAX_SHORT_INSTRUCTIONS;
        List<Timing> timings = new ArrayList<>();
        for (List<Column> group : Lists.partition(columns, isShort ? maxForkCount : 1)) {
            List<Fork> forks = new ArrayList<>();
            try {
                progress.accept("timing " + group.getFirst().getLabel());
                for (Column column : group) {
                    forks.add(new Fork(column, isShort, timings.size() + forks.size()));
                }
                for (Fork fork : forks) {
                    fork.awaitReady();
                }
                for (Fork fork : forks) {
                    progress.accept("timing " + fork.column.getLabel());
                    timings.add(fork.measure());
                }
            } finally {
                for (Fork fork : forks) {
                    fork.close();
                }
            }
        }
        return timings;
    }

    /** The parent's side of a {@link TimingFork}. */
    private final class Fork {
        private final Column column;
        private final Path result;
        private final Path errors;
        private final SerializedFile job;
        private final Process process;
        private String output = "";

        Fork(Column column, boolean runsEarly, int index) throws IOException {
            this.column = column;
            result = directory.resolve("result" + index);
            errors = directory.resolve("errors" + index);
            Configuration configuration = column.counted().configuration();
            job = new SerializedFile(new TimingFork.Job(
                    new TimedMethod(column.program(), "main", settings),
                    configuration,
                    column.counted().exitStatus(),
                    runsEarly,
                    recordingFile.toFile(),
                    result.toFile()));
            process = HostJava.newForkBuilder(listVmOptions(configuration), TimingFork.class, List.of(job.getPath()))
                    .redirectError(errors.toFile())
                    .start();
        }

        void awaitReady() throws IOException {
            output = process.inputReader().readAllAsString();
        }

        Timing measure() throws IOException, Failure {
            process.getOutputStream().close();
            OptionalInt status = HostJava.awaitExit(process, null);
            if (status.isEmpty() || Thread.currentThread().isInterrupted()) {
                throw new Failure("timing was interrupted");
            }
            if (status.getAsInt() != 0) {
                String text = output + new String(Files.readAllBytes(errors), Charset.defaultCharset());
                throw new Failure("the host JVM that timed " + column.getLabel() + " ended with status "
                        + status.getAsInt()
                        + text.lines()
                                .findFirst()
                                .map(line -> " (" + line + ")")
                                .orElse(""));
            }
            return SerializedFile.read(result.toString(), Timing.class);
        }

        void close() throws IOException {
            process.destroyForcibly().onExit().join();
            job.close();
        }
    }

    private static List<String> listVmOptions(Configuration configuration) {
        List<String> vmOptions = new ArrayList<>(AotCache.getForkFlags());
        vmOptions.addAll(List.of("-Xmx" + Runtime.getRuntime().maxMemory(), "-Xss" + Vm.HOST_STACK_BYTES));
        if (configuration.dispatch() != Dispatch.INLINE) {
            vmOptions.addAll(LOOP_COMPILATION_FLAGS);
        }
        return vmOptions;
    }

    @Override
    public void close() throws IOException {
        directory.close();
    }
}
