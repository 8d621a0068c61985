package twinvm.translator.backend.mir;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.SsaInstruction;

/**
 * An instruction of a byte-coded machine, as its assembler takes it.
 *
 * @param registers the final numbers, in the order of the instruction's fields
 * @param literal its immediate operand, if it has one, or the size in bytes of an element of its array table
 * @param targets the index of the instruction that it jumps to, or one for each key. A switch's default follows it
 * @param table the keys of a switch, or the elements of an array
 * @param source has the symbol, if the instruction names one
 */
@SuppressWarnings("ArrayRecordComponent")
public record AssemblyInstruction(
        String mnemonic, int[] registers, long literal, int[] targets, long[] table, SsaInstruction source) {
    private static final int[] NO_TARGETS = {};
    private static final long[] NO_TABLE = {};

    /** The instruction at {@code index}, with the operands that do not depend on the target. */
    public static AssemblyInstruction of(LinearCode code, int index, String mnemonic, int[] registers) {
        SsaInstruction source = code.get(index).source();
        List<MachineBlock> successors = code.getTargets(index);
        InstructionDetail detail = code.get(index).role() == MachineInstruction.Role.OPERATION ? source.detail : null;
        if (detail instanceof InstructionDetail.ArrayElements elements) {
            return new AssemblyInstruction(
                    mnemonic, registers, elements.elementSize(), NO_TARGETS, elements.values(), source);
        } else if (detail instanceof InstructionDetail.SwitchCases cases) {
            int[] keys = cases.keys();
            long[] table = cases.isDense()
                    ? LongStream.rangeClosed(keys[0], keys[keys.length - 1]).toArray()
                    : Arrays.stream(keys).asLongStream().toArray();
            int[] targets = new int[table.length];
            for (int i = 0; i < table.length; i++) {
                int found = Arrays.binarySearch(keys, (int) table[i]);
                targets[i] = code.getStart(successors.get(found < 0 ? 0 : cases.successors()[found]));
            }
            return new AssemblyInstruction(mnemonic, registers, 0, targets, table, source);
        }
        int[] targets = successors.isEmpty() ? NO_TARGETS : new int[] {code.getStart(successors.getFirst())};
        return new AssemblyInstruction(mnemonic, registers, source.literal, targets, NO_TABLE, source);
    }
}
