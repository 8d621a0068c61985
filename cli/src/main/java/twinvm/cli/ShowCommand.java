package twinvm.cli;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.compare.ComparisonOptions;
import twinvm.workbench.compare.ComparisonRunner;
import twinvm.workbench.compare.RunConfiguration;
import twinvm.workbench.dexfile.D8;
import twinvm.workbench.listing.ListingText;
import twinvm.workbench.listing.MethodLister;
import twinvm.workbench.listing.StageDump;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;
import twinvm.workbench.run.GuestFlags;
import twinvm.workbench.run.RunSettings;

@Command(
        name = "show",
        description = "List source, bytecode and translated code side by side, with optimization remarks.",
        customSynopsis = "twinvm show [options] PROGRAM [ARGS...]",
        footer = {
            "%nExamples:",
            "  twinvm show --method Man.work samples/Man.java",
            "  twinvm show --opt full --counts samples/Sieve.java 1000",
            "  twinvm show --opt full --ssa all --method countPrimes samples/Sieve.java",
            "  twinvm show --cfg last --method countPrimes samples/Sieve.java | dot -Tsvg -o sieve.svg"
        })
final class ShowCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--opt", paramLabel = "naive|copy|full", description = "The translator's level. Default: copy.")
    Optimisation level = Optimisation.COPY;

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            description = "Only these methods, of the program or the JDK.",
            split = ",")
    List<String> patterns = new ArrayList<>();

    @Option(names = "--counts", description = "Run the program, and say how often each instruction was executed.")
    boolean counts;

    @Option(
            names = "--ssa",
            paramLabel = "STAGE",
            description = "Print the SSA form instead: after a pass, or at build-ssa, last or all.")
    @Nullable
    String ssa;

    @Option(names = "--cfg", paramLabel = "STAGE", description = "As --ssa, but as a control-flow graph for Graphviz.")
    @Nullable
    String cfg;

    @Option(names = "--d8", paramLabel = "JAR", description = "Also list the code of Android's D8.")
    @Nullable
    Path d8;

    @Mixin
    MachineListOption machines = new MachineListOption();

    @Mixin
    ExecutionOptions options = new ExecutionOptions();

    ShowCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (Stream.of(ssa != null, cfg != null, counts || d8 != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new InputException(
                    "--ssa and --cfg each replace the listing, so neither goes with --counts, --d8 or the other");
        }
        RunSettings settings = options.toSettings();
        if (!counts) {
            options.warnOfUnusedOptions(terminal, "without --counts", GuestOptions.NAMES::contains);
        }
        options.warnOfUnusedTranslatorOptions(terminal, machines.listVariants());
        boolean listsJdkOnly = !options.program.isGiven() && !patterns.isEmpty();
        try (ProgramCode code =
                listsJdkOnly ? new ProgramOpener(Program.opener()).open(null) : options.program.openCode(true)) {
            MethodLister lister = new MethodLister(code);
            List<MethodLister.Method> methods = lister.selectMethods(
                    patterns.isEmpty() ? MethodFilter.of(options.program.getClassName()) : new MethodFilter(patterns));
            String stage = ssa == null ? cfg : ssa;
            List<Configuration> configurations = selectConfigurations(code);
            if (stage == null) {
                printListings(code, lister, methods, configurations, settings);
            } else if (code.classPath().hasDalvikCode()) {
                throw new InputException(code.name() + " is Dalvik code already, so it has no SSA form");
            } else if (configurations.getFirst().opt() == null) {
                throw new InputException("--ssa and --cfg need a VM that runs translated code.");
            } else {
                printEach(
                        methods,
                        selected -> configurations.stream()
                                .map(configuration -> {
                                    StageDump stages = new StageDump(stage, cfg != null);
                                    TranslatorOptions observed = settings.parseFlags()
                                            .createTranslatorOptions(configuration)
                                            .withObserver(stages);
                                    lister.createListing(selected, Machines.get(configuration), observed);
                                    return stages.formatStages(selected.getName()
                                            + (configurations.size() > 1 ? " on " + configuration.variant() : ""));
                                })
                                .collect(Collectors.joining("\n")));
            }
        }
        return 0;
    }

    /** Every translation is listed beside the bytecode, so that needs no listing of its own unless it is alone. */
    private List<Configuration> selectConfigurations(ProgramCode code) {
        List<Configuration> all = options.createConfigurations(machines.listVariants(), List.of(level), code);
        return all.size() == 1
                ? all
                : all.stream()
                        .filter(configuration -> configuration.opt() != null)
                        .toList();
    }

    private Configuration createD8Configuration() {
        return options.createConfiguration(MachineVariant.of(Machines.DEFAULT), level)
                .producedBy(D8.NAME);
    }

    private void printListings(
            ProgramCode code,
            MethodLister lister,
            List<MethodLister.Method> methods,
            List<Configuration> configurations,
            RunSettings settings) {
        ProgramCode byD8 = d8 == null ? null : new D8(d8).compile(code);
        Optional<MethodLister> d8Lister = Optional.ofNullable(byD8).map(MethodLister::new);
        Map<Configuration, Run> runs = countExecutions(code, byD8, configurations, settings);
        GuestFlags flags = settings.parseFlags();
        printEach(methods, selected -> {
            List<String> listings = new ArrayList<>();
            configurations.forEach(
                    configuration -> listings.add(formatListing(lister, selected, configuration, flags, runs)));
            d8Lister.ifPresent(other -> other.findEquivalentMethod(selected)
                    .ifPresent(same -> listings.add(formatListing(other, same, createD8Configuration(), flags, runs))));
            return String.join("\n", listings);
        });
    }

    private static String formatListing(
            MethodLister lister,
            MethodLister.Method method,
            Configuration configuration,
            GuestFlags flags,
            Map<Configuration, Run> runs) {
        TranslatorOptions translatorOptions =
                configuration.opt() == null ? null : flags.createTranslatorOptions(configuration);
        return ListingText.of(
                lister.createListing(method, Machines.get(configuration), translatorOptions),
                method.isDalvik() && configuration.producer() == null ? configuration.variant() : configuration.label(),
                runs.get(Machines.createBaselineConfiguration()),
                runs.get(configuration));
    }

    /** Each column's run, or none without {@code --counts}. */
    private Map<Configuration, Run> countExecutions(
            ProgramCode code, @Nullable ProgramCode byD8, List<Configuration> configurations, RunSettings settings) {
        Map<Configuration, Run> runs = new HashMap<>();
        if (counts) {
            OpenProgram runnable = code.requireMain();
            List<RunConfiguration> columns = RunConfiguration.of(
                    runnable,
                    Stream.concat(Stream.of(Machines.createBaselineConfiguration()), configurations.stream())
                            .distinct()
                            .toList());
            if (byD8 != null) {
                columns.add(new RunConfiguration(new OpenProgram(byD8, runnable.main()), createD8Configuration()));
            }
            for (Run run : ComparisonRunner.compare(columns, settings, ComparisonOptions.of(terminal.getIn()))
                    .runs()) {
                runs.put(run.configuration(), run);
                terminal.reportStop(run);
            }
        }
        return runs;
    }

    /** Prints each listing as soon as it is ready, and stops if standard output is closed. */
    private void printEach(List<MethodLister.Method> methods, Function<MethodLister.Method, String> text) {
        PrintStream out = terminal.getOut();
        for (int i = 0;
                i < methods.size()
                        && !out.checkError()
                        && !Thread.currentThread().isInterrupted();
                i++) {
            out.print((i == 0 ? "" : "\n") + text.apply(methods.get(i)));
        }
    }
}
