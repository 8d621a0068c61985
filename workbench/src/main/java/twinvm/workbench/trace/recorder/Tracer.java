package twinvm.workbench.trace.recorder;

import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.ReplayLog;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestFlags;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceWindow;

/**
 * Records a {@link Trace}. The reference machine performs the host I/O and the aligned machine replays it, so side
 * effects happen once.
 */
public final class Tracer {
    private final OpenProgram program;
    private final RunSettings settings;
    private final TraceWindow window;
    private final InputStream in;
    private final SourceFileTable sources;
    private final ReplayLog replayLog;
    private final BiFunction<Vm, TraceRecorder, Probe> probeFactory;
    private @Nullable TraceRecorder recorder;
    private boolean isReplaying;
    private boolean isFollowing;

    private Tracer(
            OpenProgram program,
            RunSettings settings,
            TraceWindow window,
            InputStream in,
            ReplayLog replayLog,
            BiFunction<Vm, TraceRecorder, Probe> probeFactory) {
        this.probeFactory = probeFactory;
        this.program = program;
        this.settings = settings;
        this.window = window;
        this.in = in;
        this.replayLog = replayLog;
        this.sources = new SourceFileTable(program.code());
    }

    /** Returns the baseline machine, followed by the default machine at {@code level} with {@code passes}. */
    public static List<Configuration> createDefaultConfigurations(Optimisation level, List<String> passes) {
        return Machines.createConfigurations(Machines.listDefaultVariants(), List.of(level), passes);
    }

    /**
     * Records {@code program} in each of {@code configurations} that can run it. The first of them is the reference.
     *
     * @param configurations one or two, of any machines
     * @throws InputException if no configuration can run the program, or no step is inside {@code window}
     */
    public static Trace recordTrace(
            OpenProgram program,
            List<Configuration> configurations,
            RunSettings settings,
            TraceWindow window,
            InputStream in) {
        return recordTrace(program, configurations, settings, window, in, (_, recorder) -> recorder);
    }

    /** Like {@link #recordTrace}, for any number of configurations: a trace of the reference beside each other one. */
    public static List<Trace> recordTraces(
            OpenProgram program,
            List<Configuration> configurations,
            RunSettings settings,
            TraceWindow window,
            InputStream in) {
        try (ReplayLog replayLog = new ReplayLog()) {
            return new Tracer(program, settings, window, in, replayLog, (_, recorder) -> recorder)
                    .recordRunnable(configurations);
        }
    }

    /** {@code probeFactory} can decorate each run's recorder, to compare the recording with the running VM. */
    static Trace recordTrace(
            OpenProgram program,
            List<Configuration> configurations,
            RunSettings settings,
            TraceWindow window,
            InputStream in,
            BiFunction<Vm, TraceRecorder, Probe> probeFactory) {
        if (configurations.isEmpty() || configurations.size() > 2) {
            throw new IllegalArgumentException("expected 1 or 2 configurations, found " + configurations.size());
        }
        try (ReplayLog replayLog = new ReplayLog()) {
            return new Tracer(program, settings, window, in, replayLog, probeFactory)
                    .recordRunnable(configurations)
                    .getFirst();
        }
    }

    private List<Trace> recordRunnable(List<Configuration> configurations) {
        List<Configuration> runnable = configurations.stream()
                .filter(configuration -> Machines.get(configuration).canRun(program))
                .map(configuration -> program.isDalvik() ? configuration.producedBy("dex") : configuration)
                .toList();
        if (runnable.isEmpty()) {
            throw Machines.newDalvikInputException(program.code().name());
        }
        TraceWindowFilter windowFilter =
                window.trigger() == null ? new TraceWindowFilter(window, null) : findTrigger(runnable.getFirst());
        MachineTrace reference = requireSteps(recordMachine(runnable.getFirst(), windowFilter));
        if (runnable.size() == 1) {
            return List.of(createTrace(reference, false));
        }
        isFollowing = true;
        return runnable.stream()
                .skip(1)
                .map(other -> recordBeside(reference, windowFilter, other))
                .toList();
    }

    private Trace recordBeside(MachineTrace reference, TraceWindowFilter windowFilter, Configuration configuration) {
        TraceWindowFilter alignedFilter = new TraceWindowFilter(window, windowFilter);
        MachineTrace aligned = recordMachine(configuration, alignedFilter);
        if (alignedFilter.hasThrownBeforeWindow()) {
            // Each machine overflows its stack at a different depth. Only the earlier of the two is common to both.
            TraceWindowFilter leaderFilter = Objects.requireNonNull(alignedFilter.createFilterAroundTrigger());
            MachineTrace leader = recordMachine(configuration, leaderFilter);
            MachineTrace follower =
                    recordMachine(reference.run().configuration(), new TraceWindowFilter(window, leaderFilter));
            return follower.steps().isEmpty() ? createTrace(reference, true) : alignTraces(follower, leader, false);
        } else if (window.trigger() != null && aligned.steps().isEmpty()) {
            return createTrace(reference, true);
        }
        return alignTraces(reference, requireSteps(aligned), reference.truncated());
    }

    private Trace alignTraces(MachineTrace reference, MachineTrace aligned, boolean endsAtLastMatch) {
        int[] syncPoints = TraceAligner.of(reference, aligned, endsAtLastMatch);
        return createTrace(List.of(reference, aligned.withStepLimit(syncPoints.length)), syncPoints, false);
    }

    private Trace createTrace(MachineTrace reference, boolean isUnsynchronized) {
        return createTrace(List.of(reference), new int[0], isUnsynchronized);
    }

    private Trace createTrace(List<MachineTrace> machineTraces, int[] syncPoints, boolean isUnsynchronized) {
        return new Trace(
                program.mainClass(),
                settings.flags(),
                window,
                sources.getFiles(),
                machineTraces,
                syncPoints,
                isUnsynchronized);
    }

    /** Runs the program without recording, and returns the filter for the window around its trigger. */
    private TraceWindowFilter findTrigger(Configuration configuration) {
        TraceWindowFilter search = TraceWindowFilter.createSearch(window);
        recordMachine(configuration, search);
        TraceWindowFilter windowFilter = search.createFilterAroundTrigger();
        if (windowFilter == null) {
            throw new InputException("--around " + window.trigger() + ": no such event occurs in the "
                    + search.getSkippedSteps() + " steps of " + program.mainClass() + ".");
        }
        return windowFilter;
    }

    private MachineTrace recordMachine(Configuration configuration, TraceWindowFilter windowFilter) {
        recorder = null;
        Charset charset = new GuestFlags(settings.flags()).getOutputCharset();
        OutputRecorder output = new OutputRecorder(() -> recorder == null ? 0 : recorder.getPosition(), charset);
        HostEnvironment environment = !isReplaying
                ? HostEnvironment.newRecording(replayLog, in, output.openStream(false), output.openStream(true))
                : HostEnvironment.newReplaying(replayLog, output.openStream(false), output.openStream(true));
        Execution execution =
                new Execution(configuration, settings, GuestStreams.ofLog(output.openStream(false)), true);
        Function<GuestMethod, CodeView> views =
                method -> execution.getCodeSource().createCodeView(method);
        Run run = execution
                .withHostEnvironment(environment)
                .addProbe(vm -> {
                    vm.getHeap().addListener(report -> windowFilter.observeCollection(report.number()));
                    recorder = new TraceRecorder(vm, window, windowFilter, views);
                    return probeFactory.apply(vm, recorder);
                })
                .run(program);
        isReplaying = true;
        return Objects.requireNonNull(recorder).createTrace(run, sources, output.getChunks());
    }

    private MachineTrace requireSteps(MachineTrace machineTrace) {
        if (machineTrace.steps().isEmpty()) {
            throw new InputException(describeEmptyTrace(machineTrace));
        }
        return machineTrace;
    }

    private String describeEmptyTrace(MachineTrace machineTrace) {
        if (isFollowing) {
            return "The " + machineTrace.getMachine().getName()
                    + " VM never reaches the start of the trace window; the optimizer"
                    + " may have eliminated that code. Use --opt copy, or another --from or --method.";
        } else if (machineTrace.skippedSteps() > 0) {
            return "--from " + window.stepsToSkip() + " leaves nothing to record: " + program.mainClass()
                    + " takes only " + machineTrace.skippedSteps() + " steps.";
        } else if (!window.methods().matchesAll()) {
            return window.methods() + " was never called, so there is nothing to record.";
        }
        return program.mainClass() + " ended before its first instruction.\n"
                + machineTrace.output().stream()
                        .map(MachineTrace.OutputChunk::text)
                        .collect(Collectors.joining())
                        .strip();
    }
}
