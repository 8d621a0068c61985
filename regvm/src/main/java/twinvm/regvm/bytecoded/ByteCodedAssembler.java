package twinvm.regvm.bytecoded;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.flow.CatchEntry;

/** Encodes one method, giving each instruction the smallest operand size that holds its operands. */
public final class ByteCodedAssembler {
    private final List<ByteCodedInstruction> instructions;
    private final Map<SymbolicReference, Integer> poolIndexes = new LinkedHashMap<>();
    private final int[] scales;
    private final int[] offsets;
    private final ByteArrayOutputStream code = new ByteArrayOutputStream();
    private final ByteArrayOutputStream tables = new ByteArrayOutputStream();

    /** Whether the current pass has found that an earlier one underestimated an offset or a scale. */
    private boolean changed;

    private int current;

    private ByteCodedAssembler(List<ByteCodedInstruction> instructions) {
        this.instructions = instructions;
        scales = new int[instructions.size()];
        offsets = new int[instructions.size() + 1];
        Arrays.fill(scales, 1);
    }

    /** {@code catches} are by instruction index. */
    public static EncodedMethod assemble(
            int registerCount, List<ByteCodedInstruction> instructions, List<CatchEntry> catches) {
        ByteCodedAssembler assembler = new ByteCodedAssembler(instructions);
        // Branch relaxation. Offsets and scales only grow, so this terminates.
        do {
            assembler.encodeInstructions();
        } while (assembler.changed);
        int[] offsets = assembler.offsets;
        List<CatchEntry> encodedCatches = new ArrayList<>();
        for (CatchEntry entry : catches) {
            encodedCatches.add(new CatchEntry(
                    offsets[entry.start()], offsets[entry.end()], entry.type(), offsets[entry.handler()]));
        }
        assembler.code.writeBytes(assembler.tables.toByteArray());
        return new EncodedMethod(
                registerCount,
                assembler.code.toByteArray(),
                offsets[instructions.size()],
                List.copyOf(assembler.poolIndexes.keySet()),
                encodedCatches);
    }

    /** One pass, with the offsets of the previous one for the instructions ahead. */
    private void encodeInstructions() {
        int[] newOffsets = new int[offsets.length];
        code.reset();
        tables.reset();
        changed = false;
        for (current = 0; current < instructions.size(); current++) {
            encodeInstruction(instructions.get(current));
            newOffsets[current + 1] = code.size();
        }
        changed |= !Arrays.equals(offsets, newOffsets);
        System.arraycopy(newOffsets, 0, offsets, 0, offsets.length);
    }

    private void encodeInstruction(ByteCodedInstruction instruction) {
        if (scales[current] > 1) {
            code.write(
                    scales[current] == Short.BYTES ? ByteCodedInstructionSet.WIDE : ByteCodedInstructionSet.EXTRA_WIDE);
        }
        code.write(instruction.opcode().definition().value());
        int[] registers = instruction.registers();
        int next = 0;
        for (OperandField field : instruction.opcode().fields()) {
            switch (field) {
                case IMPLICIT_DESTINATION, IMPLICIT_SOURCE -> {}
                case ACCUMULATOR_DESTINATION, ACCUMULATOR_SOURCE, SHORT_DESTINATION, SHORT_SOURCE -> next++;
                case DESTINATION, SOURCE, SOURCE_AND_DESTINATION -> writeOperand(field, registers[next++]);
                case LITERAL -> writeOperand(field, instruction.literal());
                case LITERAL_16, LITERAL_32, LITERAL_64 -> writeNumber(code, instruction.literal(), field.getSize(1));
                case POOL_INDEX -> {
                    Integer index = poolIndexes.putIfAbsent(instruction.getReference(), poolIndexes.size());
                    writeOperand(field, index == null ? poolIndexes.size() - 1 : index);
                }
                case TARGET -> writeOperand(field, offsets[instruction.targets()[0]] - offsets[current]);
                case DENSE_TABLE, SPARSE_TABLE, ARRAY_TABLE -> {
                    writeOperand(field, tables.size());
                    writeTable(field, instruction);
                }
                case ARGUMENTS, COUNTED_ARGUMENTS -> {
                    if (field == OperandField.COUNTED_ARGUMENTS) {
                        writeOperand(field, registers.length - next);
                    }
                    while (next < registers.length) {
                        writeOperand(field, registers[next++]);
                    }
                }
            }
        }
    }

    private void writeOperand(OperandField field, long value) {
        writeNumber(code, value, scales[current]);
        boolean fitsByte = field.isSigned() ? value == (byte) value : value >> Byte.SIZE == 0;
        boolean fitsShort = field.isSigned() ? value == (short) value : value >> Short.SIZE == 0;
        int required = fitsByte ? Byte.BYTES : fitsShort ? Short.BYTES : Integer.BYTES;
        if (required > scales[current]) {
            scales[current] = required;
            changed = true;
        }
    }

    private void writeTable(OperandField field, ByteCodedInstruction instruction) {
        long[] table = instruction.table();
        if (field == OperandField.ARRAY_TABLE) {
            writeNumber(tables, table.length, Integer.BYTES);
            tables.write((int) instruction.literal());
            for (long element : table) {
                writeNumber(tables, element, (int) instruction.literal());
            }
            return;
        }
        writeNumber(tables, table.length, Character.BYTES);
        for (int i = 0; i < (field == OperandField.DENSE_TABLE ? 1 : table.length); i++) {
            writeNumber(tables, table[i], Integer.BYTES);
        }
        for (int target : instruction.targets()) {
            writeNumber(tables, offsets[target], EncodedMethod.getAddressSize(offsets[instructions.size()]));
        }
    }

    private static void writeNumber(ByteArrayOutputStream out, long value, int size) {
        for (int shift = Byte.SIZE * (size - 1); shift >= 0; shift -= Byte.SIZE) {
            out.write((int) (value >> shift));
        }
    }
}
