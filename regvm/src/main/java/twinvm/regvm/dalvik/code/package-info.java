/**
 * Dalvik's instruction set. Start at {@link DalvikOpcodes}, the table with a row for each opcode. {@link DalvikCode}
 * converts a method of dexlib2 to indexed {@link DalvikInstruction}s, and {@link DalvikDisassembler} formats them.
 *
 * <p>Invariant: a {@code DalvikCode} is well formed. Every register is in the frame, and every branch and handler
 * targets an instruction. The verifier checks the types of the registers.
 *
 * <p>Uses dexlib2 and the {@code isa} and {@code operations} packages of dispatch, and nothing else in this module.
 */
@NullMarked
package twinvm.regvm.dalvik.code;

import org.jspecify.annotations.NullMarked;
