/**
 * The stack machine, which executes JVM bytecode (JVMS §6). {@link StackVm} creates its descriptor from
 * {@code opcodes}, the opcode table, and {@code decode}. {@code verify} checks class files for every machine.
 */
@NullMarked
package twinvm.stackvm;

import org.jspecify.annotations.NullMarked;
