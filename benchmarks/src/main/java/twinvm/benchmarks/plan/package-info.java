/**
 * What to measure. A {@link BenchmarkPlan} lists the {@link BenchmarkTarget}s and the engines to run them on. Invalid
 * combinations are rejected here, before any fork starts. Uses {@code results}.
 */
@NullMarked
package twinvm.benchmarks.plan;

import org.jspecify.annotations.NullMarked;
