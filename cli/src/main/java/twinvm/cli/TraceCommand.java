package twinvm.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import twinvm.lecture.MessageCatalog;
import twinvm.lecture.stepper.StepperPage;
import twinvm.lecture.stepper.TracePrinter;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.listing.MethodLister;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceTrigger;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

@Command(
        name = "trace",
        description = "Follow a program on two VMs in lock-step, in the terminal or as a page for a browser.",
        customSynopsis = "twinvm trace [options] PROGRAM [ARGS...]",
        modelTransformer = StopAtProgramTransformer.class,
        footer = {
            GuestOptions.FLAGS_HELP,
            "%nExamples:",
            "  twinvm trace samples/Man.java",
            "  twinvm trace --html animals.html samples/Animals.java",
            "  twinvm trace --method countPrimes --from 500 --steps 40 samples/Sieve.java"
        })
final class TraceCommand implements Callable<Integer> {
    private static final int STEPS_IN_TERMINAL = TracePrinter.DEFAULT_MAX_STEPS;
    private static final int STEPS_IN_PAGE = 100_000;

    private final Terminal terminal;

    @Option(names = "--html", paramLabel = "FILE", description = "Write the stepper: one page that works offline.")
    @Nullable
    Path html;

    @Option(names = "--opt", paramLabel = "naive|copy|full", description = "The translator's level. Default: copy.")
    Optimisation level = Optimisation.COPY;

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            split = ",",
            description = "Record only these methods and what they call.")
    List<String> methods = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "N",
            description = "Skip the stack VM's first N steps, and up to the next branch.")
    long from;

    @Option(
            names = "--around",
            paramLabel = "EVENT",
            description =
                    "Start shortly before the first EVENT: exception, an exception class, gc, or gc:N for the log's GC(N).")
    @Nullable
    String around;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Stop the program after recording N steps. Default: " + STEPS_IN_TERMINAL + ", or "
                    + STEPS_IN_PAGE + " with --html.")
    @Nullable
    Integer steps;

    @Option(names = "--library", description = "Step into the class library, and show the fields of its objects.")
    boolean library;

    @Mixin
    MachineListOption machines = new MachineListOption();

    @Mixin
    LanguageOption language = new LanguageOption();

    @Mixin
    ExecutionOptions options = new ExecutionOptions();

    TraceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RunSettings settings = options.toSettings();
        TraceWindow window = createWindow();
        List<MachineVariant> variants = machines.listComparedVariants();
        if (html != null && variants.size() > 2) {
            throw new InputException("--html shows two VMs side by side, but --vm names " + variants.size() + ".");
        }
        options.warnOfUnusedTranslatorOptions(terminal, variants);
        try (OpenProgram opened = options.program.openCode(true).requireMain()) {
            OutputFile page = OutputFile.ofNullable(html, opened.code().listInputFiles());
            if (!window.methods().matchesAll()) {
                // A misspelt name is rejected here, with a suggestion, instead of after a long run.
                new MethodLister(opened.code()).selectMethods(window.methods());
            }
            List<Configuration> configurations = options.createConfigurations(variants, List.of(level), opened.code());
            List<Trace> traces = Tracer.recordTraces(opened, configurations, settings, window, terminal.getIn());
            Trace trace = traces.getFirst();
            if (page == null) {
                for (int i = 0; i < traces.size(); i++) {
                    terminal.getOut().print(i == 0 ? "" : "\n");
                    TracePrinter.print(
                            traces.get(i), new MessageCatalog(language.selected), terminal.getOut()::println);
                }
            } else {
                page.write(StepperPage.render(trace, language.selected));
                reportPage(trace.machineTraces().getFirst());
            }
            Run run = trace.machineTraces().getFirst().run();
            terminal.reportStop(run);
            return run.stop() == null ? 0 : run.exitStatus();
        }
    }

    private TraceWindow createWindow() {
        int count = Objects.requireNonNullElse(steps, html == null ? STEPS_IN_TERMINAL : STEPS_IN_PAGE);
        if (count < 1 || count > TraceWindow.MAX_STEPS) {
            throw new InputException(
                    "--steps must be from 1 to " + NumberFormats.formatCount(TraceWindow.MAX_STEPS) + ", not " + count);
        }
        if (from < 0) {
            throw new InputException("--from must not be negative: " + from);
        }
        return new TraceWindow(
                new MethodFilter(methods),
                from,
                count,
                library,
                false,
                around == null ? null : TraceTrigger.parse(around));
    }

    private void reportPage(MachineTrace track) {
        terminal.printMessage("Wrote " + html + " with "
                + NumberFormats.formatQuantity(track.steps().size(), "step") + "."
                + (track.truncated() && track.run().stop() == null
                        ? " The program goes on; --around, --method, --from and --steps choose another part."
                        : ""));
    }
}
