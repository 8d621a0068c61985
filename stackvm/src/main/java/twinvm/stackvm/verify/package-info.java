/**
 * Reads JVM bytecode without running it, for every machine: verifies the application's classes (JVMS §4.10), and explains a
 * {@code NullPointerException}. Start at {@link ClassVerifier}.
 *
 * <p>Invariant: verified code cannot take a number for a reference, or an object for one of another class. Handlers
 * and collectors check neither, so verification keeps a malformed class from corrupting the heap.
 *
 * <p>From class file version 51 on, types are checked against the stack map frames. In older files they are inferred,
 * with ASM's data-flow analysis.
 *
 * <p>Two rules of JVMS §6.5 cost a compiler's code nothing, because they are proved here: that an int fits the narrow
 * type that it is stored in, and that a method exits the monitors that it enters. A method for which the proof fails
 * is rewritten, for every machine, with instructions that enforce the rule.
 *
 * <p>Uses {@code decode} and {@code opcodes}.
 */
@NullMarked
package twinvm.stackvm.verify;

import org.jspecify.annotations.NullMarked;
