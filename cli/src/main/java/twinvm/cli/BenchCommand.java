package twinvm.cli;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import twinvm.benchmarks.Bench;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.plan.BenchmarkTarget;
import twinvm.benchmarks.plan.Suite;
import twinvm.benchmarks.report.BenchReport;
import twinvm.benchmarks.report.ResultsJson;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.HostInfo;
import twinvm.workbench.InputException;
import twinvm.workbench.Stop;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.ReportFormat;

@Command(
        name = "bench",
        description = {
            "Time both VMs and java -Xint with JMH, on the built-in suite or on your program.",
            "Your main or method is called many times in each VM, with no input and its output discarded."
        },
        customSynopsis = "twinvm bench [options] [PROGRAM [ARGS...]]",
        modelTransformer = BenchCommand.RemoveOptionsTransformer.class,
        footer = {
            GuestOptions.FLAGS_HELP,
            "%nExamples:",
            "  twinvm bench --quick",
            "  twinvm bench --programs Sieve,Trees --dispatch switch --peers",
            "  twinvm bench --method Parser.parseSample -cp app.jar",
            "  twinvm bench --jmh VmBenchmark -p program=Sieve -f 1"
        })
final class BenchCommand implements Callable<Integer> {
    private static final int FAILURE_STATUS = 1;
    private static final List<String> REPORT_OPTIONS = List.of("--format", "--html", "--lang", "--baseline");

    private final Terminal terminal;
    private final List<String> hostWarnings = new ArrayList<>();

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            split = ",",
            description = "Time these static methods without parameters, not main. The class may be package.*.")
    List<String> methods = new ArrayList<>();

    @Option(names = "--programs", paramLabel = "NAME", split = ",", description = "Only these built-in programs.")
    List<String> suitePrograms = new ArrayList<>();

    @Option(names = "--suite", description = "Run the built-in suite as well as your program.")
    boolean suite;

    @Option(names = "--list", description = "List the built-in programs.")
    boolean list;

    @Mixin
    WorkloadOption workloads = new WorkloadOption();

    @Mixin
    BenchEngineOptions engines = new BenchEngineOptions();

    @Mixin
    BenchMeasurementOptions measurement = new BenchMeasurementOptions();

    @Option(names = "--format", paramLabel = "text|json|csv|markdown|latex", description = "Default: text.")
    ReportFormat format = ReportFormat.TEXT;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Where results are kept, as JSON, after every fork. Default: twinvm-bench-DATE-TIME.json.")
    @Nullable
    Path save;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page of charts.")
    @Nullable
    Path html;

    @Option(names = "--resume", paramLabel = "FILE", description = "Continue a saved run; repeat its other options.")
    @Nullable
    Path resume;

    @Option(names = "--load", paramLabel = "FILE", description = "Report a saved run instead of measuring.")
    @Nullable
    Path load;

    @Option(names = "--baseline", paramLabel = "FILE", description = "Compare with a saved run.")
    @Nullable
    Path baseline;

    @Option(
            names = "--jmh",
            arity = "0..*",
            paramLabel = "OPTION",
            parameterConsumer = RemainingArgumentsConsumer.class,
            description = "Pass the remaining arguments to JMH; see --jmh -h.")
    @Nullable
    List<String> jmhOptions;

    @Mixin
    LanguageOption language = new LanguageOption();

    @Mixin
    ExecutionOptions options = new ExecutionOptions();

    BenchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RunSettings settings = options.toSettings();
        warnOfUnusedOptions();
        if (jmhOptions != null) {
            return Bench.runJmh(jmhOptions);
        }
        if (list) {
            Suite.NAMES.forEach(terminal.getOut()::println);
            return 0;
        }
        if (html == null) {
            language.warnIfUnused(format, options, terminal);
        }
        BenchmarkRun baselineResults = baseline == null ? null : ResultsJson.read(baseline);
        OutputFile page = OutputFile.ofNullable(
                html,
                Stream.of(load, baseline, resume, save, workloads.file)
                        .filter(Objects::nonNull)
                        .toList());
        BenchmarkRun results = load == null ? measure(settings) : ResultsJson.read(load);
        BenchReport report = new BenchReport(results, baselineResults);
        terminal.getOut().print(report.render(format, terminal::localize));
        if (page != null) {
            page.write(BenchCharts.of(report, hostWarnings).render(language.selected));
        }
        if (Thread.currentThread().isInterrupted()) {
            return Stop.Reason.INTERRUPT.exitStatus();
        }
        return results.listFailures().isEmpty() ? 0 : FAILURE_STATUS;
    }

    /** {@code --jmh}, {@code --list} and {@code --load} replace the measurement that the other options describe. */
    private void warnOfUnusedOptions() {
        String mode = jmhOptions != null ? "--jmh" : list ? "--list" : load != null ? "--load" : null;
        if (mode == null) {
            options.warnOfUnusedTranslatorOptions(terminal, engines.machines.listVariants());
            return;
        }
        options.warnOfUnusedOptions(
                terminal,
                "with " + mode,
                name -> !name.equals(mode) && !(mode.equals("--load") && REPORT_OPTIONS.contains(name)));
    }

    private BenchmarkRun measure(RunSettings settings) {
        List<BenchmarkTarget> targets = new ArrayList<>();
        try (ProgressLine line = new ProgressLine(terminal)) {
            openTargets(targets);
            BenchmarkPlan plan = engines.createPlan(targets, settings);
            BenchmarkRun initialResults = mergeSavedResults(plan.createEmptyResults(
                    HostInfo.ofCurrentProcess(engines.hostFlags), measurement.toMeasurementOptions()));
            Path file = chooseResultsFile(plan);
            if (HostInfo.isBusy()) {
                hostWarnings.add("warning: this computer is busy with other work, which will distort the times");
            }
            hostWarnings.forEach(terminal::printMessage);
            terminal.printMessage("Saving results in " + file + " as they come.");
            return Bench.measure(plan, initialResults, file, terminal.isInteractive() ? line : terminal::printMessage);
        } finally {
            targets.forEach(target -> target.program().close());
        }
    }

    private void openTargets(List<BenchmarkTarget> targets) {
        if (workloads.file != null && !methods.isEmpty()) {
            throw new InputException("--method cannot go with --workloads");
        }
        for (Workload workload : workloads.readWorkloads(options, terminal)) {
            targets.add(BenchmarkTarget.ofMain(workload.name(), workload.openProgram(), workload.getArguments()));
        }
        boolean hasUserProgram = options.program.isGiven() || !methods.isEmpty() || !targets.isEmpty();
        if (suite || !hasUserProgram || !suitePrograms.isEmpty()) {
            targets.addAll(Suite.open(suitePrograms.isEmpty() ? Suite.NAMES : suitePrograms));
        }
        if (!methods.isEmpty()) {
            ProgramCode code = options.program.openCode(false);
            methods.forEach(method -> targets.addAll(BenchmarkTarget.findMethods(code, method)));
        } else if (options.program.isGiven()) {
            targets.add(BenchmarkTarget.ofMain(options.program.openProgram()));
        }
    }

    private BenchmarkRun mergeSavedResults(BenchmarkRun planned) {
        if (resume == null) {
            return planned;
        }
        BenchmarkRun saved = ResultsJson.read(resume);
        if (!planned.canResume(saved)) {
            throw new InputException(resume + " was measured on another host or with other options."
                    + " Repeat the options of that run; only forks, programs and engines may be added.");
        }
        return planned.withSavedResults(saved);
    }

    /** Rejects a results file that is not writable or is an input. */
    private Path chooseResultsFile(BenchmarkPlan plan) {
        String now = LocalDateTime.now().format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT));
        Path file = save != null ? save : Objects.requireNonNullElse(resume, Path.of("twinvm-bench-" + now + ".json"));
        new OutputFile(
                file,
                Stream.concat(
                                plan.listInputFiles().stream(),
                                Stream.of(baseline, workloads.file).filter(Objects::nonNull))
                        .toList());
        return file;
    }

    /** Removes the options that do not apply: the limits of a single run, and {@code --passes}. */
    static final class RemoveOptionsTransformer implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            Stream.of("--timeout", "--max-instructions", "--passes")
                    .map(command::findOption)
                    .forEach(command::remove);
            return new StopAtProgramTransformer().transform(command);
        }
    }

    /** Consumes all remaining arguments, including those that look like options. */
    static final class RemainingArgumentsConsumer implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
            List<String> rest = new ArrayList<>();
            while (!arguments.isEmpty()) {
                rest.add(arguments.pop());
            }
            option.setValue(rest);
        }
    }
}
