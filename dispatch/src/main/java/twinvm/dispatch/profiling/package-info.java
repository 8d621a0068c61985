/**
 * What an observer gets from the interpreter. A {@link Probe} is called for each instruction, and makes the interpreter
 * single-step. A {@link MethodProfile} holds counts, which are collected at nearly full speed.
 *
 * <p>Uses {@code code}.
 */
@NullMarked
package twinvm.dispatch.profiling;

import org.jspecify.annotations.NullMarked;
