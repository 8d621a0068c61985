/**
 * The driver. Start at {@link Pipeline}, which lists the passes in the order in which they run and says why. {@link
 * Translator} combines it with the Dalvik back end.
 *
 * <p>Uses every package of the translator except {@code desugar} and {@code dexfile}. Only {@link Translator} names a
 * back end.
 */
@NullMarked
package twinvm.translator.pipeline;

import org.jspecify.annotations.NullMarked;
