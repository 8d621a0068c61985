package twinvm.cli;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import twinvm.lecture.report.ComparisonPage;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.compare.ComparisonOptions;
import twinvm.workbench.compare.ComparisonOptions.Phase;
import twinvm.workbench.compare.ComparisonRunner;
import twinvm.workbench.compare.RunConfiguration;
import twinvm.workbench.dexfile.D8;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.report.ComparisonReport;
import twinvm.workbench.report.WorkloadReport;
import twinvm.workbench.report.WorkloadResult;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.ReportFormat;

@Command(
        name = "compare",
        description = "Run a program on several VMs, check that they agree, and report counts and time.",
        customSynopsis = "twinvm compare [options] PROGRAM [ARGS...]",
        modelTransformer = StopAtProgramTransformer.class,
        footer = {
            GuestOptions.FLAGS_HELP,
            "%nExamples:",
            "  twinvm compare samples/Sieve.java",
            "  twinvm compare --no-time --waterfall --format json samples/Sieve.java 1000"
        })
final class CompareCommand implements Callable<Integer> {
    private static final int DISAGREEMENT_STATUS = 1;

    private final Terminal terminal;

    @Option(
            names = "--opt",
            paramLabel = "naive|copy|full",
            split = ",",
            hideParamSyntax = true,
            description = "The levels of the translated VMs, as a list. Default: copy,full.")
    List<Optimisation> levels = new ArrayList<>(List.of(Optimisation.COPY, Optimisation.FULL));

    @Option(
            names = "--dispatch",
            paramLabel = "switch|super|inline",
            split = ",",
            hideParamSyntax = true,
            description = "The techniques for all VMs, as a list. Default: switch.")
    List<Dispatch> techniques = new ArrayList<>();

    @Option(names = "--format", paramLabel = "text|json|csv|markdown|latex", description = "Default: text.")
    ReportFormat format = ReportFormat.TEXT;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page of charts, with the waterfall.")
    @Nullable
    Path html;

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            split = ",",
            description = "List these methods, not the hottest.")
    List<String> methods = new ArrayList<>();

    @Option(names = "--no-time", description = "Only count; skip the timed runs.")
    boolean noTime;

    @Option(names = "--check", description = "Also compare output and exit status with the real java.")
    boolean check;

    @Option(names = "--waterfall", description = "Show instructions and code size after each pass.")
    boolean waterfall;

    @Option(names = "--predictor", description = "Simulate branch predictors on the dispatch jump.")
    boolean predictor;

    @Option(names = "--d8", paramLabel = "JAR", description = "Add a column for the code of Android's D8.")
    @Nullable
    Path d8;

    @Mixin
    WorkloadOption workloads = new WorkloadOption();

    @Mixin
    MachineListOption machines = new MachineListOption();

    @Mixin
    LanguageOption language = new LanguageOption();

    @Mixin
    ExecutionOptions options = new ExecutionOptions();

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RunSettings settings = options.toSettings();
        options.warnOfMisplacedOptions(terminal);
        options.warnOfUnusedTranslatorOptions(terminal, machines.listVariants());
        if (html == null) {
            language.warnIfUnused(format, options, terminal);
        }
        if (workloads.file != null) {
            return compareWorkloads(settings);
        }
        try (OpenProgram opened = options.program.openProgram()) {
            OutputFile page = OutputFile.ofNullable(html, opened.code().listInputFiles());
            Comparison comparison = runComparison(createColumns(opened), settings, terminal.getIn(), "");
            terminal.getOut()
                    .print(ComparisonReport.of(comparison, format, new MethodFilter(methods), terminal::localize));
            if (page != null) {
                page.write(ComparisonPage.render(
                        comparison, opened.code(), settings, new MethodFilter(methods), language.selected));
            }
            return getExitStatus(comparison);
        }
    }

    private static int getExitStatus(Comparison comparison) {
        if (comparison.disagreement() != null) {
            return DISAGREEMENT_STATUS;
        }
        return comparison.stopped().map(Run::exitStatus).orElse(comparison.agree() ? 0 : DISAGREEMENT_STATUS);
    }

    /** Opens all programs first, so that an invalid line is reported before any long run. */
    private int compareWorkloads(RunSettings settings) {
        if (html != null) {
            throw new InputException("--html cannot go with --workloads");
        }
        if (format != ReportFormat.CSV) {
            options.warnOfUnusedOptions(terminal, "with --workloads", "--method"::equals);
        }
        List<Workload> listed = workloads.readWorkloads(options, terminal);
        List<OpenProgram> programs = new ArrayList<>();
        try {
            List<List<RunConfiguration>> columns = new ArrayList<>();
            for (Workload workload : listed) {
                programs.add(workload.openProgram());
                columns.add(workload.locateErrors(() -> createAllColumns(programs.getLast())));
            }
            List<WorkloadResult> results = new ArrayList<>();
            for (int i = 0; i < listed.size() && !Thread.currentThread().isInterrupted(); i++) {
                results.add(compareWorkload(listed.get(i), columns.get(i), settings));
            }
            if (!results.isEmpty()) {
                terminal.getOut()
                        .print(WorkloadReport.of(results, format, new MethodFilter(methods), terminal::localize));
            }
            return Thread.currentThread().isInterrupted()
                    ? Stop.Reason.INTERRUPT.exitStatus()
                    : results.stream()
                            .map(result -> getExitStatus(result.comparison()))
                            .filter(status -> status != 0)
                            .findFirst()
                            .orElse(0);
        } finally {
            programs.forEach(OpenProgram::close);
        }
    }

    private WorkloadResult compareWorkload(Workload workload, List<RunConfiguration> columns, RunSettings shared) {
        RunSettings settings = shared.withArguments(workload.getArguments());
        Comparison comparison = workload.locateErrors(
                () -> runComparison(columns, settings, InputStream.nullInputStream(), workload.name() + ": "));
        return new WorkloadResult(workload.name(), workload.getArguments(), comparison);
    }

    /** Workloads share their tables, so every machine must be able to run {@code opened}. */
    private List<RunConfiguration> createAllColumns(OpenProgram opened) {
        if (opened.code().classPath().hasDalvikCode()
                && !machines.listComparedVariants().stream()
                        .allMatch(variant -> Machines.get(variant.machine()).runsDalvikInput())) {
            throw Machines.newDalvikInputException(opened.code().name());
        }
        return createColumns(opened);
    }

    private List<RunConfiguration> createColumns(OpenProgram opened) {
        List<RunConfiguration> columns = RunConfiguration.of(
                opened, options.createConfigurations(machines.listComparedVariants(), levels, opened.code()));
        if (d8 != null) {
            OpenProgram compiled = new OpenProgram(new D8(d8).compile(opened.code()), opened.main());
            columns.add(new RunConfiguration(
                    compiled, Configuration.register(Optimisation.FULL).producedBy(D8.NAME)));
        }
        return (techniques.isEmpty() ? List.of(Dispatch.SWITCH) : techniques)
                .stream()
                        .distinct()
                        .flatMap(technique -> columns.stream()
                                .map(column -> new RunConfiguration(
                                        column.program(), column.configuration().with(technique))))
                        .toList();
    }

    private Comparison runComparison(
            List<RunConfiguration> columns, RunSettings settings, InputStream input, String progressPrefix) {
        Set<Phase> phases = EnumSet.noneOf(Phase.class);
        if (check) {
            phases.add(Phase.HOST_CHECK);
        }
        if (waterfall || html != null) {
            phases.add(Phase.WATERFALL);
        }
        if (predictor) {
            phases.add(Phase.PREDICTION);
        }
        if (!noTime) {
            phases.add(Phase.TIMING);
        }
        try (ProgressLine progress = new ProgressLine(terminal)) {
            InputStream in = progress.wrapInput(input);
            Consumer<String> onActivity = activity -> progress.accept(progressPrefix + activity);
            return ComparisonRunner.compare(
                    columns,
                    settings,
                    new ComparisonOptions(phases, in, terminal.getErr(), onActivity, null, techniques.isEmpty()));
        }
    }
}
