/**
 * Executes the code of any machine. A machine supplies a descriptor and nothing else, and every dispatch technique is
 * generated from its handlers by the same code, so no machine can be tuned alone. A package uses only those above it:
 *
 * <ul>
 *   <li>{@code operations} defines what instructions compute, and {@code codegen} writes host classes;
 *   <li>{@code isa} has the opcode table and the machine descriptor: start there;
 *   <li>{@code code} holds decoded methods, links them and counts their execution;
 *   <li>{@code loop} generates the switch loop and its superinstructions, {@code jit} compiles hot code, and
 *       {@code profiling} has the interfaces for observers;
 *   <li>{@code interpreter} is the execution engine that combines them.
 * </ul>
 *
 * <p>Uses the runtime and ASM. It contains no guest opcode.
 */
@NullMarked
package twinvm.dispatch;

import org.jspecify.annotations.NullMarked;
