/**
 * The runtime that every machine shares. {@link Vm} is the composition root: it creates the parts and gives each the
 * others that it uses, so no subpackage depends on it. An {@link twinvm.runtime.threads.ExecutionEngine} supplies the
 * instruction set. {@link NativeBinders} lists the groups of natives.
 *
 * <p>Read {@code trap} first, then {@code heap}, {@code classes}, {@code threads} and {@code linking}. That is also the
 * order of the layers: each uses only those before it, and calls a later one only through an interface of its own.
 */
@NullMarked
package twinvm.runtime;

import org.jspecify.annotations.NullMarked;
