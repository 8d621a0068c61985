/**
 * Expands to plain bytecode the {@code invokedynamic} sites that javac emits: lambdas, string concatenation, the methods
 * of records, and pattern switches. Start at {@link CallSiteExpander}.
 *
 * <p>A running VM links these sites this way because starting {@code java.lang.invoke} costs more than most programs
 * do. A dex file gets the same code because Android lacks the bootstrap methods.
 *
 * <p>{@link IntNarrowing} makes explicit the conversion of an int that is stored in a narrower type. It shares
 * its data-flow analysis, {@link BlockAnalyzer}, with the verifier.
 *
 * <p>Invariant: the code is type-safe for any bootstrap arguments, because nothing verifies it. Uses ASM and nothing else.
 */
@NullMarked
package twinvm.bootstraps;

import org.jspecify.annotations.NullMarked;
