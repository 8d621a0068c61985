/**
 * Formats benchmark results. Start at {@link BenchReport}. The JSON of {@link ResultsJson} is also the format in which
 * results are saved, so files of earlier releases must keep loading. Uses {@code results}.
 */
@NullMarked
package twinvm.benchmarks.report;

import org.jspecify.annotations.NullMarked;
