/**
 * The classes that interact with JMH. Start at {@link Harness}, the process that runs one fork at a time through {@link
 * ForkRunner}. A fork runs {@link VmBenchmark} or {@link HostBenchmark}; {@link CountingProfiler} adds exact counts to
 * the results.
 *
 * <p>Invariant: a fork has one VM with no counters. The host JIT keeps one profile for each method, so a second VM or a
 * counted run in the same JVM would change the code being timed.
 */
@NullMarked
package twinvm.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
