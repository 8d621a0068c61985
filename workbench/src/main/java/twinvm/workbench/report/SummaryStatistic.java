package twinvm.workbench.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** What JSON and CSV give for each metric over all workloads. The names, in camel case, are their keys. */
enum SummaryStatistic {
    GEOMETRIC_MEAN,
    SUM;

    private static final int FRACTION_DIGITS = 4;

    /** This statistic of {@code summary} in the column at {@code columnIndex}, if it is defined. */
    Optional<BigDecimal> computeValue(MetricSummary summary, int columnIndex) {
        if (this == SUM) {
            return Optional.of(BigDecimal.valueOf(summary.computeSums().get(columnIndex)));
        }
        List<Double> means = summary.computeGeometricMeans();
        return means.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        BigDecimal.valueOf(means.get(columnIndex)).setScale(FRACTION_DIGITS, RoundingMode.HALF_EVEN));
    }
}
