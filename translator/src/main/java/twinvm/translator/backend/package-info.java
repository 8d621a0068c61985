/**
 * The interface between the pipeline and a target. Each subpackage except {@code mir}, which they share, implements
 * {@link Backend} for one instruction set, and uses no other back end.
 *
 * <p>Uses {@code ir} and {@code opt}.
 */
@NullMarked
package twinvm.translator.backend;

import org.jspecify.annotations.NullMarked;
