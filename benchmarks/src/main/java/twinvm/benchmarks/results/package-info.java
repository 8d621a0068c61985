/**
 * The measurements of a benchmark run. Start at {@link BenchmarkRun}, which has raw samples only: one {@link
 * TargetResult} for each program on each {@link BenchmarkEngine}. {@link ResultAnalysis} derives ratios with confidence
 * intervals.
 *
 * <p>Record components are the keys of saved JSON, unless an annotation names another.
 */
@NullMarked
package twinvm.benchmarks.results;

import org.jspecify.annotations.NullMarked;
