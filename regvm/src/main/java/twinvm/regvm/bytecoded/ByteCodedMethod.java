package twinvm.regvm.bytecoded;

import java.util.Arrays;
import java.util.List;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.dispatch.operations.Operation;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.RegisterCode;
import twinvm.regvm.flow.RegisterKinds;

/** The parsed instructions of a method. The implicit register has the number {@link #getRegisterCount}. */
public final class ByteCodedMethod implements RegisterCode {
    private final ByteCodedInstructionSet set;
    private final int registerCount;
    private final int codeSize;
    private final List<ByteCodedInstruction> instructions;
    private final int[] offsets;
    private final List<CatchEntry> catches;
    private final int[] destinations;
    private final int[][] sources;

    ByteCodedMethod(
            ByteCodedInstructionSet set,
            EncodedMethod encoded,
            List<ByteCodedInstruction> instructions,
            int[] offsets,
            List<CatchEntry> catches) {
        this.set = set;
        this.registerCount = encoded.registerCount();
        this.codeSize = encoded.bytes().length;
        this.instructions = instructions;
        this.offsets = offsets;
        this.catches = catches;
        destinations = new int[instructions.size()];
        sources = new int[instructions.size()][];
        for (int index = 0; index < instructions.size(); index++) {
            classifyRegisters(index, instructions.get(index));
        }
    }

    private void classifyRegisters(int index, ByteCodedInstruction instruction) {
        int[] registers = instruction.registers();
        int[] read = new int[registers.length + instruction.opcode().fields().size()];
        int readCount = 0;
        int next = 0;
        destinations[index] = NO_REGISTER;
        for (OperandField field : instruction.opcode().fields()) {
            switch (field) {
                case DESTINATION, SHORT_DESTINATION -> destinations[index] = registers[next++];
                case ACCUMULATOR_DESTINATION -> {
                    int accumulator = registers[next++];
                    destinations[index] = getResultType(index) == 'V' ? registerCount : accumulator;
                }
                case SOURCE, SHORT_SOURCE, ACCUMULATOR_SOURCE -> read[readCount++] = registers[next++];
                case SOURCE_AND_DESTINATION -> {
                    destinations[index] = registers[next];
                    read[readCount++] = registers[next++];
                }
                case IMPLICIT_DESTINATION -> destinations[index] = registerCount;
                case IMPLICIT_SOURCE -> read[readCount++] = registerCount;
                case ARGUMENTS, COUNTED_ARGUMENTS -> {
                    while (next < registers.length) {
                        read[readCount++] = registers[next++];
                    }
                }
                default -> {}
            }
        }
        sources[index] = Arrays.copyOf(read, readCount);
    }

    public ByteCodedInstructionSet getInstructionSet() {
        return set;
    }

    /** The number of registers that instructions can name. */
    public int getRegisterCount() {
        return registerCount;
    }

    /** The encoded size in bytes, tables included. */
    public int getCodeSize() {
        return codeSize;
    }

    public ByteCodedInstruction get(int index) {
        return instructions.get(index);
    }

    /** The offset in bytes of the instruction at {@code index}, or with {@link #size} that of their end. */
    public int getOffset(int index) {
        return offsets[index];
    }

    /** The type letter of the instruction's result, as its row or else its callee gives it. */
    char getResultType(int index) {
        char writes = get(index).opcode().writes();
        return writes == '*' ? PoolEntries.getValueType(get(index).reference()) : writes;
    }

    /** A type letter for each of the instruction's {@link #getSources}. */
    String getSourceTypes(int index) {
        ByteCodedInstruction instruction = get(index);
        ByteCodedOpcode opcode = instruction.opcode();
        return opcode.getHandler().takesArguments()
                ? PoolEntries.getArgumentTypes(instruction.getReference(), opcode.getOperation(), sources[index].length)
                : opcode.reads();
    }

    /** The implicit register counts as two, since it can hold a long or a double. */
    @Override
    public int getTotalRegisterCount() {
        return registerCount + 2;
    }

    @Override
    public int size() {
        return instructions.size();
    }

    @Override
    public List<CatchEntry> getCatches() {
        return catches;
    }

    @Override
    public int getExceptionRegister() {
        return registerCount;
    }

    @Override
    public int[] getTargets(int index) {
        return get(index).targets();
    }

    @Override
    public boolean canContinue(int index) {
        return get(index).opcode().getHandler().canContinue()
                || get(index).opcode().getOperation() == Operation.SELECT_CASE;
    }

    @Override
    public boolean isMove(int index) {
        return get(index).opcode().definition().getCategory() == InstructionCategory.MOVE;
    }

    @Override
    public int getDestination(int index) {
        return destinations[index];
    }

    @Override
    public boolean writesPair(int index) {
        return RegisterKinds.isWide(getResultType(index));
    }

    @Override
    public int[] getSources(int index) {
        return sources[index];
    }

    @Override
    public boolean canThrow(int index) {
        ByteCodedOpcode opcode = get(index).opcode();
        return switch (opcode.definition().getCategory()) {
            case MOVE, BRANCH -> false;
            case CONSTANT, CALL -> opcode.hasField(OperandField.POOL_INDEX);
            case ARITHMETIC ->
                switch (opcode.getOperation()) {
                    case DIVIDE_INT, DIVIDE_LONG, REMAINDER_INT, REMAINDER_LONG -> true;
                    default -> false;
                };
            // An array table only ever fills a new array of sufficient length.
            case FIELD_OR_ARRAY, OTHER -> opcode.getOperation() != Operation.FILL_ARRAY;
        };
    }
}
