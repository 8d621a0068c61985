/**
 * Generates code for the {@code register256} machine. Start at {@link Register256Backend}. {@link Register256Target}
 * holds the machine's parameters and the limits that follow from them.
 *
 * <p>Uses {@code ir}, {@code opt}, {@code regalloc}, {@code backend} and {@code backend.mir}.
 */
@NullMarked
package twinvm.translator.backend.register256;

import org.jspecify.annotations.NullMarked;
