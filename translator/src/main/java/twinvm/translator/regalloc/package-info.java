/**
 * Register allocation machinery that is independent of the instruction set. A back end decides which register each web
 * gets; the classes here tell it which choices are valid.
 *
 * <p>In the order of use: {@link LandingPadSplitting} removes phis from handlers, {@link LiveIntervalAnalysis} computes
 * where each value is live, {@link Webs} and {@link RegisterCoalescer} group the values that share a register, {@link
 * RegisterMatrix} records when each register is occupied, and {@link ParallelMoveResolver} turns the phis of an edge
 * into a sequence of moves.
 *
 * <p>Invariant: a web has one register for its whole interval, which is never split. Uses only {@code ir}.
 */
@NullMarked
package twinvm.translator.regalloc;

import org.jspecify.annotations.NullMarked;
