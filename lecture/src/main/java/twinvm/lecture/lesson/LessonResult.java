package twinvm.lecture.lesson;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import twinvm.lecture.Language;
import twinvm.lecture.lesson.Lesson.RunDefinition;
import twinvm.lecture.stepper.TracePrinter;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

/** The result of running a lesson: a trace for each of its runs. */
record LessonResult(Lesson lesson, Map<RunDefinition, Trace> traces) {
    private static final int MAX_STEPS = 20_000;
    private static final Pattern TEMPLATE_KEY = Pattern.compile("\\{\\{(.*?)}}");

    static LessonResult of(Lesson lesson) {
        Lesson.Definition definition = lesson.readDefinition();
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            Path source = Files.writeString(directory.resolve(definition.program()), lesson.readSource());
            try (Program program = Program.opener().withLocalNames().open(source)) {
                Map<RunDefinition, Trace> traces = new LinkedHashMap<>();
                definition.runs().forEach(run -> traces.put(run, recordTrace(program, run)));
                return new LessonResult(lesson, traces);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Trace recordTrace(Program program, RunDefinition run) {
        return Tracer.recordTrace(
                OpenProgram.of(program),
                Tracer.createDefaultConfigurations(run.opt(), run.passes()),
                new RunSettings(List.of(), run.flags(), RunSettings.UNLIMITED, null),
                new TraceWindow(MethodFilter.of(run.method()), 0, MAX_STEPS, false, true),
                InputStream.nullInputStream());
    }

    /** Returns the command line that reproduces {@code run}, with the program at {@code sourcePath}. */
    String formatCommand(RunDefinition run, String sourcePath) {
        List<String> arguments = new ArrayList<>(List.of("twinvm", "trace"));
        if (run.opt() != Optimisation.COPY) {
            arguments.addAll(List.of("--opt", run.opt().name().toLowerCase(Locale.ROOT)));
        }
        if (!run.passes().isEmpty()) {
            arguments.add("--passes=" + String.join(",", run.passes()));
        }
        if (!run.method().isEmpty()) {
            arguments.addAll(List.of("--method", run.method()));
        }
        Trace trace = Objects.requireNonNull(traces.get(run));
        if (trace.machineTraces().getFirst().steps().size() >= TracePrinter.DEFAULT_MAX_STEPS) {
            arguments.addAll(List.of("--steps", Integer.toString(MAX_STEPS)));
        }
        arguments.addAll(run.flags());
        arguments.add(sourcePath);
        return String.join(" ", arguments);
    }

    /** Returns the template context: the metrics by run name and then by machine name. */
    Map<String, Map<String, LessonMetrics>> computeMetrics() {
        Map<String, Map<String, LessonMetrics>> metrics = new HashMap<>();
        traces.forEach((run, trace) -> metrics.put(
                run.name(),
                trace.machineTraces().stream()
                        .collect(Collectors.toMap(
                                machineTrace -> machineTrace.getMachine().getName(), LessonMetrics::of))));
        return metrics;
    }

    /** Renders the explanation as Markdown. A template key without a metric throws an exception. */
    String renderExplanation(Language language) {
        return renderTemplate(lesson.readExplanation(language), computeMetrics());
    }

    /** Returns the metrics of {@code run} that the explanation quotes, in the order of their first use. */
    List<QuotedMetric> listQuotedMetrics(RunDefinition run) {
        Object metrics = computeMetrics();
        return TEMPLATE_KEY
                .matcher(lesson.readExplanation(Language.EN))
                .results()
                .map(key -> QuotedMetric.of(key.group(1), renderTemplate(key.group(), metrics)))
                .filter(metric -> metric.runName().equals(run.name()))
                .distinct()
                .toList();
    }

    private static String renderTemplate(String template, Object metrics) {
        return Mustache.compiler()
                .escapeHTML(false)
                .withFormatter(value ->
                        value instanceof Number count ? NumberFormats.formatCount(count.longValue()) : value.toString())
                .compile(template)
                .execute(metrics);
    }
}
