/**
 * The timing harness of both {@code compare} and {@code bench}. Start at {@link GuestCall}, which calls a method
 * repeatedly in one VM. {@link SteadyState} waits for JIT steady state, and {@link Estimate} computes confidence
 * intervals. JMH drives the calls for {@code bench}, and {@link TimingFork} for {@code compare}, for which JMH starts
 * too slowly.
 *
 * <p>Invariants: only the {@link ReferenceRun} changes a file, and a call with a wrong result is never timed. Each
 * configuration is timed in its own host JVM, without counters, because the host JIT keeps one profile for each method.
 *
 * <p>Uses {@code host} and the packages below it.
 */
@NullMarked
package twinvm.workbench.timing;

import org.jspecify.annotations.NullMarked;
