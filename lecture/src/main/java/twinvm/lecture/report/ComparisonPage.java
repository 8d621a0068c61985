package twinvm.lecture.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import twinvm.lecture.Language;
import twinvm.workbench.Category;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.HeapCounts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.listing.MethodLister;
import twinvm.workbench.listing.MethodListing;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.report.ComparisonReport;
import twinvm.workbench.run.GuestFlags;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.ReportFormat;

/** The report of a comparison, rendered by {@code web/report/compare.js}. */
public final class ComparisonPage {
    private static final int MAX_HOT_METHODS = 8;

    private record PageData(
            String program,
            List<String> flags,
            List<String> arguments,
            Map<String, ReportText> texts,
            Map<String, Map<String, String>> remarkTranslations,
            List<Category> categories,
            List<String> hotMethods,
            List<RunData> runs,
            List<Comparison.PassStep> waterfall) {}

    /**
     * One run. The maps contain the hot methods by name; a listing is absent unless twinvm's translator produced the
     * code.
     */
    private record RunData(
            String label,
            String machineName,
            boolean executesSourceBytecode,
            Counts app,
            Counts total,
            @Nullable TimeEstimate time,
            HeapCounts heap,
            Map<String, MethodCounts> methods,
            Map<String, MethodListing> listings) {}

    /** {@code isWithinNoise} if the difference from the baseline run is not significant. */
    private record TimeEstimate(long median, long low, long high, boolean isWithinNoise) {}

    private final MethodLister lister;
    private final GuestFlags flags;
    private final List<String> hotMethods;

    private ComparisonPage(Comparison comparison, ProgramCode code, RunSettings settings, MethodFilter filter) {
        this.lister = new MethodLister(code);
        this.flags = settings.parseFlags();
        this.hotMethods = comparison.runs().getFirst().methods().stream()
                .map(MethodCounts::name)
                .filter(filter::matches)
                .limit(MAX_HOT_METHODS)
                .toList();
    }

    /**
     * Returns the HTML for a comparison of {@code code} that ran with {@code settings}. {@code filter} selects the listed
     * methods.
     */
    public static String render(
            Comparison comparison, ProgramCode code, RunSettings settings, MethodFilter filter, Language language) {
        ComparisonPage page = new ComparisonPage(comparison, code, settings, filter);
        List<RunData> runs = comparison.runs().stream()
                .map(run -> page.createRunData(
                        run, comparison.label(run), comparison.runs().getFirst()))
                .toList();
        PageData data = new PageData(
                comparison.program(),
                settings.flags(),
                settings.arguments(),
                ReportText.createForEachLanguage(localizer -> new ReportText(
                        ComparisonReport.listParagraphs(comparison, localizer),
                        ComparisonReport.of(comparison, ReportFormat.TEXT, filter, localizer))),
                ReportText.createForEachLanguage(localizer -> translateRemarks(runs, localizer)),
                List.of(Category.values()),
                page.hotMethods,
                runs,
                comparison.waterfall());
        return ChartPage.render("report/compare.js", comparison.program(), language, data);
    }

    private static Map<String, String> translateRemarks(List<RunData> runs, ReportLocalizer localizer) {
        return runs.stream()
                .flatMap(run -> run.listings().values().stream())
                .flatMap(listing -> listing.code().remarks().stream())
                .distinct()
                .collect(Collectors.toMap(remark -> remark, localizer));
    }

    private RunData createRunData(Run run, String label, Run baseline) {
        Configuration configuration = run.configuration();
        MachineDefinition machine = Machines.get(configuration);
        Map<String, MethodCounts> methods = new HashMap<>();
        Map<String, MethodListing> listings = new HashMap<>();
        for (String name : hotMethods) {
            run.method(name).ifPresent(counts -> methods.put(name, counts));
            if (machine.takesOptimisationLevel() && configuration.producer() == null) {
                lister.findMethod(name)
                        .ifPresent(method -> listings.put(
                                name,
                                lister.createListing(method, machine, flags.createTranslatorOptions(configuration))));
            }
        }
        Timing timing = run.timing();
        Timing baselineTiming = baseline.configuration().equals(configuration) ? null : baseline.timing();
        TimeEstimate time = timing == null
                ? null
                : new TimeEstimate(
                        timing.medianNanos(),
                        timing.lowNanos(),
                        timing.highNanos(),
                        baselineTiming != null && !timing.differsFrom(baselineTiming));
        return new RunData(
                label,
                machine.getName(),
                !machine.takesOptimisationLevel(),
                run.app(),
                run.total(),
                time,
                run.heap(),
                methods,
                listings);
    }
}
