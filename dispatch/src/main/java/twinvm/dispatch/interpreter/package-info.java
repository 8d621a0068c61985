/**
 * The runtime's execution engine. Start at {@link Interpreter}. It decodes a method on its first call, links an
 * instruction on its first execution, and otherwise runs the generated loop or compiled code.
 *
 * <p>Invariant: whenever it returns to the runtime, the thread's {@code pc}, {@code fp} and frames are up to date.
 *
 * <p>Uses all other packages of this module.
 */
@NullMarked
package twinvm.dispatch.interpreter;

import org.jspecify.annotations.NullMarked;
