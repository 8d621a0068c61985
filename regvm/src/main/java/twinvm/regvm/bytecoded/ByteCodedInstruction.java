package twinvm.regvm.bytecoded;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.SymbolicReference;

/**
 * An opcode and its operands, independent of their sizes: the assembler's input, and the reader's output.
 *
 * @param registers those that its fields name or imply, except the implicit register, in order
 * @param literal its literal operand, or the size in bytes of an element of its array table
 * @param reference its constant pool entry
 * @param targets the index of the instruction that it jumps to, or one for each key. A switch's default follows it
 * @param table the ascending keys of a switch, or the elements of an array
 */
@SuppressWarnings("ArrayRecordComponent")
public record ByteCodedInstruction(
        ByteCodedOpcode opcode,
        int[] registers,
        long literal,
        @Nullable SymbolicReference reference,
        int[] targets,
        long[] table) {
    public SymbolicReference getReference() {
        return requireNonNull(reference);
    }
}
