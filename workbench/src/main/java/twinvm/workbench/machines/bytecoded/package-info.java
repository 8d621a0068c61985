/**
 * Joins a back end that produces assembly code to a byte-coded opcode table, neither of which depends on the other.
 * Start at {@link ByteCodedMachineDefinition}.
 */
@NullMarked
package twinvm.workbench.machines.bytecoded;

import org.jspecify.annotations.NullMarked;
