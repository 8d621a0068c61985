/**
 * The switch loop, with or without superinstructions. Read it as Java first: {@code twinvm loop} runs
 * {@link LoopPrinter}. Then {@link LoopGenerator} generates the method, and {@link CaseGenerator} each case.
 *
 * <p>A main loop contains no call, because one call would make HotSpot spill the loop's state on every dispatch. Each
 * operation's fast path is copied into its case, and its slow paths are {@link SideExits} to a single-step loop. The
 * switch is lowered to a {@link DecisionTree}. HotSpot compiles at most 8,000 bytes as one method, and {@link
 * SuperinstructionSelector} fills those that remain. {@link LoopClass} finds or generates the host class.
 *
 * <p>Uses {@code code}, {@code isa}, {@code operations} and {@code codegen}.
 */
@NullMarked
package twinvm.dispatch.loop;

import org.jspecify.annotations.NullMarked;
