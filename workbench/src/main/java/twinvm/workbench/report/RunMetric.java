package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Counts;
import twinvm.workbench.Predictor;
import twinvm.workbench.Run;
import twinvm.workbench.text.EnumNames;

/**
 * A number of a run that is summarized over workloads.
 *
 * @param group the JSON object that holds it, such as {@code app}
 * @param key its name in that object
 * @param title the title of its table
 * @param reader returns null if the run did not measure it
 */
record RunMetric(String group, String key, String title, Function<Run, @Nullable Long> reader) {
    static final String APP = "app";
    static final String LIBRARY = "library";
    static final String TOTAL = "total";
    static final String MISPREDICTIONS = "mispredictions";
    static final String TIME = "time";

    /** All metrics. Those of one group are adjacent. */
    static List<RunMetric> listAll() {
        List<RunMetric> metrics = new ArrayList<>();
        addCountMetrics(metrics, APP, "Application code: ", Run::app);
        addCountMetrics(metrics, LIBRARY, "Library code: ", Run::library);
        addCountMetrics(metrics, TOTAL, "Application and library code: ", Run::total);
        for (Predictor predictor : Predictor.values()) {
            metrics.add(new RunMetric(
                    MISPREDICTIONS,
                    EnumNames.toCamelCase(predictor),
                    "Simulated mispredictions: " + ComparisonTables.getLabel(predictor),
                    run -> run.mispredictions().get(predictor)));
        }
        metrics.add(new RunMetric(TIME, "medianNanos", "Time of main, warm, with counters off", RunMetric::readTime));
        return metrics;
    }

    private static void addCountMetrics(
            List<RunMetric> metrics, String group, String titlePrefix, Function<Run, Counts> scope) {
        for (CountMetric metric : CountMetric.values()) {
            metrics.add(new RunMetric(
                    group,
                    EnumNames.toCamelCase(metric),
                    titlePrefix + metric.getLabel(),
                    run -> metric.getValue(scope.apply(run))));
        }
    }

    private static @Nullable Long readTime(Run run) {
        return run.timing() == null ? null : run.timing().medianNanos();
    }
}
