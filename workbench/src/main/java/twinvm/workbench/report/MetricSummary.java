package twinvm.workbench.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import twinvm.workbench.Timing;

/**
 * One metric over several workloads. Each statistic covers the same workloads in every column, so the ratio of two
 * geometric means is the geometric mean of the workloads' ratios.
 *
 * @param valuesByWorkload a value for each column; it omits a workload whose runs disagree, were stopped, or lack the metric
 */
record MetricSummary(RunMetric metric, Map<String, List<Long>> valuesByWorkload) {

    /** The summaries of the metrics that some workload has. */
    static List<MetricSummary> listAll(List<WorkloadResult> results) {
        return RunMetric.listAll().stream()
                .map(metric -> of(metric, results))
                .filter(summary -> !summary.valuesByWorkload.isEmpty())
                .toList();
    }

    private static MetricSummary of(RunMetric metric, List<WorkloadResult> results) {
        int columnCount = results.getFirst().comparison().runs().size();
        Map<String, List<Long>> valuesByWorkload = new LinkedHashMap<>();
        for (WorkloadResult result : results) {
            List<Long> values = result.comparison().runs().stream()
                    .map(metric.reader())
                    .filter(Objects::nonNull)
                    .toList();
            if (result.comparison().agree() && values.size() == columnCount && !isTooShort(metric, result)) {
                valuesByWorkload.put(result.name(), values);
            }
        }
        return new MetricSummary(metric, valuesByWorkload);
    }

    private static boolean isTooShort(RunMetric metric, WorkloadResult result) {
        Timing timing = result.comparison().runs().getFirst().timing();
        return metric.group().equals(RunMetric.TIME) && timing != null && timing.isTooShort();
    }

    /** The workloads' values that the geometric means cover: a zero has no logarithm. */
    List<List<Long>> listPositiveRows() {
        return valuesByWorkload.values().stream()
                .filter(values -> !values.contains(0L))
                .toList();
    }

    /** For each column; empty if there are no {@linkplain #listPositiveRows positive rows}. */
    List<Double> computeGeometricMeans() {
        List<List<Long>> rows = listPositiveRows();
        return IntStream.range(0, rows.isEmpty() ? 0 : getColumnCount())
                .mapToObj(column -> StatUtils.geometricMean(
                        rows.stream().mapToDouble(row -> row.get(column)).toArray()))
                .toList();
    }

    /** For each column. */
    List<Long> computeSums() {
        return IntStream.range(0, getColumnCount())
                .mapToObj(column -> valuesByWorkload.values().stream()
                        .mapToLong(row -> row.get(column))
                        .sum())
                .toList();
    }

    private int getColumnCount() {
        return valuesByWorkload.values().iterator().next().size();
    }
}
