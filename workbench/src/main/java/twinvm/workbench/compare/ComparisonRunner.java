package twinvm.workbench.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import twinvm.translator.opt.Pass;
import twinvm.workbench.Comparison;
import twinvm.workbench.Comparison.Disagreement;
import twinvm.workbench.Comparison.HostCheck;
import twinvm.workbench.Comparison.PassStep;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Predictor;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.compare.ComparisonOptions.Phase;
import twinvm.workbench.machines.ApiAdapters;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.timing.ColumnTimer;

/** Runs one comparison: a counted run of each column, and then the phases that its options request. */
public final class ComparisonRunner {
    /** A shorter program runs for a few milliseconds, nearly all of them spent loading classes. */
    private static final long MIN_TIMED_INSTRUCTIONS = 500_000;

    /** A repeated call must execute at least this fraction of the first call's instructions to represent it. */
    private static final double MIN_REPEATED_SHARE = 0.25;

    private static final double REPEATED_SHARE_TOLERANCE = 0.02;

    private final List<RunConfiguration> columns;
    private final RunSettings settings;
    private final ComparisonOptions options;
    private final List<String> notes = new ArrayList<>();

    private ComparisonRunner(List<RunConfiguration> columns, RunSettings settings, ComparisonOptions options) {
        this.columns = RunConfiguration.relabelColumns(columns);
        this.settings = settings;
        this.options = options;
    }

    /**
     * Runs and compares {@code columns}. The first is the baseline, and the only one that reads input or changes a
     * file. After an interrupt, the result has the runs made so far.
     */
    public static Comparison compare(List<RunConfiguration> columns, RunSettings settings, ComparisonOptions options) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("None of the configurations can run this program");
        }
        return new ComparisonRunner(columns, settings, options).runColumns();
    }

    private Comparison runColumns() {
        // An unknown pass must be reported before a long first run, not after it.
        columns.stream()
                .filter(RunConfiguration::translates)
                .forEach(column -> ApiAdapters.toTranslatorOptions(column.configuration()));
        try (TeeInputStream input = new TeeInputStream(options.in(), options.includes(Phase.HOST_CHECK));
                ReplaySession session = new ReplaySession(input, options.progress(), options.countsWithJit())) {
            List<Supplier<CapturedRun>> runs = columns.stream()
                    .<Supplier<CapturedRun>>map(
                            column -> () -> session.run(column, settings, options.log(), options.observer()))
                    .toList();
            List<CapturedRun> capturedRuns =
                    new ArrayList<>(List.of(runs.getFirst().get()));
            capturedRuns.addAll(executeReplays(runs.subList(1, runs.size()), session));
            return createComparison(capturedRuns, session, input);
        } catch (IOException e) {
            throw new InputException("The temporary directory " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /** Logs and an observer's events must not interleave, and a run with a timeout must not share a processor. */
    private <T> List<T> executeReplays(List<Supplier<T>> replays, ReplaySession session) {
        boolean isSequential = options.observer() != null
                || session.hasLogged()
                || settings.timeout() != null
                || !settings.equals(settings.withoutDiagnostics());
        return ConcurrentRuns.execute(replays, isSequential ? 1 : ConcurrentRuns.estimateThreadCount());
    }

    private Comparison createComparison(List<CapturedRun> capturedRuns, ReplaySession session, TeeInputStream input)
            throws IOException {
        CapturedRun baseline = capturedRuns.getFirst();
        List<Run> runs = capturedRuns.stream().map(CapturedRun::run).toList();
        boolean complete = !isInterrupted() && runs.stream().allMatch(run -> run.stop() == null);
        OutputComparator comparator = new OutputComparator(session, settings, options.progress());
        Disagreement disagreement = comparator.findFirstDisagreement(capturedRuns);
        HostCheck check =
                options.includes(Phase.HOST_CHECK) && complete ? comparator.compareWithHost(capturedRuns, input) : null;
        List<PassStep> steps = options.includes(Phase.WATERFALL) && complete ? measureWaterfall(session) : List.of();
        Long allocations = complete ? countAllocationsWithoutEscapeAnalysis(runs, session) : null;
        if (options.includes(Phase.PREDICTION) && complete) {
            runs = simulatePredictors(runs, session);
        }
        if (options.includes(Phase.TIMING) && complete && disagreement == null) {
            runs = measureTimes(runs, session);
        }
        notes.addAll(0, ComparisonNotes.of(baseline, listPassSwitches()));
        return new Comparison(
                baseline.column().program().mainClass(),
                runs,
                baseline.out().toOutput(),
                baseline.err().toOutput(),
                disagreement,
                check,
                steps,
                allocations,
                List.copyOf(notes));
    }

    private List<String> listPassSwitches() {
        return columns.stream()
                .flatMap(column -> column.configuration().passes().stream())
                .distinct()
                .toList();
    }

    /** Counts with every pass disabled, and again after enabling each pass in pipeline order. */
    private List<PassStep> measureWaterfall(ReplaySession session) {
        OpenProgram program = columns.getFirst().program();
        Configuration last = Machines.findLastTranslated(
                        columns.stream().map(RunConfiguration::configuration).toList())
                .orElse(null);
        if (last == null) {
            return List.of();
        }
        MachineVariant machine = new MachineVariant(last.vm(), last.parameters());
        List<String> passSwitches = listPassSwitches();
        List<String> passes =
                Machines.get(last).getPasses().stream().map(Pass::getName).toList();
        List<Supplier<Optional<PassStep>>> steps = new ArrayList<>();
        for (int count = 0; count <= passes.size(); count++) {
            String name = count == 0 ? "naive" : passes.get(count - 1);
            if (passSwitches.contains("-" + name)) {
                continue;
            }
            List<String> switches = new ArrayList<>(passSwitches);
            passes.subList(count, passes.size()).forEach(later -> switches.add("-" + later));
            Configuration configuration = count == 0
                    ? machine.toConfiguration(Optimisation.NAIVE, List.of())
                    : machine.toConfiguration(Optimisation.FULL, switches);
            RunConfiguration step = new RunConfiguration(
                    program,
                    configuration.with(columns.getFirst().configuration().dispatch()));
            steps.add(() -> Optional.of(session.runForCounts(step, settings, "counting after " + name))
                    .filter(run -> run.stop() == null)
                    .map(run -> new PassStep(name, run.app(), run.library())));
        }
        return executeReplays(steps, session).stream().flatMap(Optional::stream).toList();
    }

    private @Nullable Long countAllocationsWithoutEscapeAnalysis(List<Run> runs, ReplaySession session) {
        int full = runs.stream().map(run -> run.configuration().code()).toList().indexOf("full");
        if (full < 0 || !settings.parseFlags().isEscapeAnalysisEnabled()) {
            return null;
        }
        Run without = session.runForCounts(
                columns.get(full), settings.withFlag("-XX:-DoEscapeAnalysis"), "counting without escape analysis");
        if (without.stop() != null) {
            return null;
        }
        long before = without.heap().allocations();
        notes.add("Escape analysis saved "
                + NumberFormats.formatCount(before - runs.get(full).heap().allocations()) + " of "
                + NumberFormats.formatQuantity(before, "allocation") + " at full.");
        return before;
    }

    /** The opcodes do not depend on the technique, so columns that differ only in it share one simulation. */
    private List<Run> simulatePredictors(List<Run> runs, ReplaySession session) {
        List<RunConfiguration> switchColumns = columns.stream()
                .map(column -> new RunConfiguration(
                        column.program(), column.configuration().with(Dispatch.SWITCH)))
                .toList();
        List<RunConfiguration> simulated = switchColumns.stream().distinct().toList();
        List<Map<Predictor, Long>> results = executeReplays(
                simulated.stream()
                        .<Supplier<Map<Predictor, Long>>>map(
                                column -> () -> session.simulatePredictors(column, settings))
                        .toList(),
                session);
        if (results.size() < simulated.size() || results.stream().anyMatch(Map::isEmpty)) {
            notes.add("No mispredictions are reported: the simulation was interrupted.");
            return runs;
        }
        return IntStream.range(0, runs.size())
                .mapToObj(i -> runs.get(i).withMispredictions(results.get(simulated.indexOf(switchColumns.get(i)))))
                .toList();
    }

    private List<Run> measureTimes(List<Run> runs, ReplaySession session) throws IOException {
        long instructions = runs.getFirst().total().instructions();
        if (instructions < MIN_TIMED_INSTRUCTIONS) {
            notes.add("The program is too short to time: it executes only "
                    + NumberFormats.formatQuantity(instructions, "instruction") + ". 'twinvm bench' can repeat it.");
            return runs;
        }
        List<Run> timedRuns = new ArrayList<>();
        try (ColumnTimer timer = new ColumnTimer(settings, session.getRecording())) {
            if (runs.stream().anyMatch(run -> run.configuration().dispatch() == Dispatch.INLINE)) {
                checkRepeatedShare(timer.measureRepeatedShare(columns.getFirst().program(), runs.getFirst()));
            }
            List<ColumnTimer.Column> timedColumns = IntStream.range(0, runs.size())
                    .mapToObj(i -> new ColumnTimer.Column(columns.get(i).program(), runs.get(i)))
                    .toList();
            for (Timing timing :
                    timer.measureTimes(timedColumns, ConcurrentRuns.estimateMemoryLimit(), options.progress())) {
                timedRuns.add(runs.get(timedRuns.size()).with(timing));
            }
        } catch (ColumnTimer.Failure failure) {
            notes.add("No time is reported: " + failure.getMessage() + ".");
            return runs;
        }
        return timedRuns;
    }

    private void checkRepeatedShare(double share) throws ColumnTimer.Failure {
        if (share < MIN_REPEATED_SHARE || share > 1 + REPEATED_SHARE_TOLERANCE) {
            throw new ColumnTimer.Failure(
                    "inline is timed by calling main again in one VM, and this main does not repeat"
                            + " its work and output. Use --dispatch switch or super, or 'twinvm bench --method'");
        }
        if (share < 1 - REPEATED_SHARE_TOLERANCE) {
            notes.add("Under inline, main is timed when it is called again in one VM. That call executes "
                    + NumberFormats.formatDecimal(100 * share, 0)
                    + "% of the instructions counted here; the rest is initialization.");
        }
    }

    private static boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }
}
