/**
 * JMH benchmarks of twinvm's machines and their peers. Start at {@link Bench}. The layers are {@code results < plan <
 * report < harness}; the built-in programs are in {@code suite}.
 *
 * <p>A run involves three kinds of process. The caller plans it and prints the report. One harness process drives JMH,
 * counts instructions and saves the results. JMH starts a fork for every timing, which runs one program on one engine
 * and nothing else.
 */
@NullMarked
package twinvm.benchmarks;

import org.jspecify.annotations.NullMarked;
