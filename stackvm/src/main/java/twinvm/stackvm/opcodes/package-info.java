/**
 * The JVM's instruction set. Start at {@link JvmOpcodes}, the table with a row for each opcode. {@link OpcodeForms}
 * finds the row of an instruction that ASM has read, and {@link BytecodeDisassembler} prints instructions.
 *
 * <p>Uses nothing else in this module.
 */
@NullMarked
package twinvm.stackvm.opcodes;

import org.jspecify.annotations.NullMarked;
