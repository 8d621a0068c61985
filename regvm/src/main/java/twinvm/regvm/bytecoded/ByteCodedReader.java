package twinvm.regvm.bytecoded;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;

/** Parses an {@link EncodedMethod}, and checks the constraints that need no data flow. */
public final class ByteCodedReader {
    private static final int[] NO_TARGETS = {};
    private static final long[] NO_TABLE = {};

    private final ByteCodedInstructionSet set;
    private final EncodedMethod encoded;
    private final ByteBuffer code;

    // The operands of the current instruction. The targets are offsets until all instructions are read.
    private final List<Integer> registers = new ArrayList<>();
    private long literal;
    private @Nullable SymbolicReference reference;
    private int[] targets = NO_TARGETS;
    private long[] table = NO_TABLE;

    private ByteCodedReader(ByteCodedInstructionSet set, EncodedMethod encoded) {
        this.set = set;
        this.encoded = encoded;
        this.code = ByteBuffer.wrap(encoded.bytes(), 0, encoded.tableStart());
    }

    /** @throws InvalidCodeException if the code is not well formed */
    public static ByteCodedMethod read(ByteCodedInstructionSet set, EncodedMethod encoded) {
        return new ByteCodedReader(set, encoded).readMethod();
    }

    private ByteCodedMethod readMethod() {
        List<ByteCodedInstruction> instructions = new ArrayList<>();
        int[] starts = new int[encoded.tableStart() + 1];
        do {
            int offset = code.position();
            try {
                instructions.add(readInstruction(offset));
            } catch (InvalidCodeException e) {
                throw e.withLocation("offset " + offset);
            }
            starts[instructions.size()] = code.position();
        } while (code.hasRemaining());
        int[] offsets = Arrays.copyOf(starts, instructions.size() + 1);
        int count = instructions.size();
        for (ByteCodedInstruction instruction : instructions) {
            for (int i = 0; i < instruction.targets().length; i++) {
                instruction.targets()[i] = toIndex(offsets, count, instruction.targets()[i]);
            }
        }
        List<CatchEntry> catches = new ArrayList<>();
        for (CatchEntry entry : encoded.catches()) {
            catches.add(new CatchEntry(
                    toIndex(offsets, count, entry.start()),
                    toIndex(offsets, count + 1, entry.end()),
                    entry.type(),
                    toIndex(offsets, count, entry.handler())));
        }
        return new ByteCodedMethod(set, encoded, instructions, offsets, catches);
    }

    private static int toIndex(int[] offsets, int count, int offset) {
        int index = Arrays.binarySearch(offsets, 0, count, offset);
        if (index < 0) {
            throw new InvalidCodeException("no instruction starts at offset " + offset);
        }
        return index;
    }

    private ByteCodedInstruction readInstruction(int offset) {
        int value = readUnsigned(code, 1);
        int scale = switch (value) {
            case ByteCodedInstructionSet.WIDE -> Short.BYTES;
            case ByteCodedInstructionSet.EXTRA_WIDE -> Integer.BYTES;
            default -> 1;
        };
        ByteCodedOpcode opcode = set.getRow(scale == 1 ? value : readUnsigned(code, 1));
        registers.clear();
        literal = 0;
        reference = null;
        targets = NO_TARGETS;
        table = NO_TABLE;
        for (OperandField field : opcode.fields()) {
            int size = field.getSize(scale);
            switch (field) {
                case IMPLICIT_DESTINATION, IMPLICIT_SOURCE -> {}
                case ACCUMULATOR_DESTINATION, ACCUMULATOR_SOURCE ->
                    addRegister(encoded.registerCount() - set.getFrameDisplay().getAccumulatorWidth());
                case SHORT_DESTINATION, SHORT_SOURCE -> addRegister(opcode.getImpliedRegister());
                case DESTINATION, SOURCE, SOURCE_AND_DESTINATION -> readRegisters(1, size);
                case LITERAL, LITERAL_16, LITERAL_32, LITERAL_64 -> literal = readSigned(code, size);
                case POOL_INDEX -> reference = getPoolEntry(readUnsigned(code, size), opcode);
                case TARGET -> targets = new int[] {offset + (int) readSigned(code, size)};
                case DENSE_TABLE, SPARSE_TABLE ->
                    readSwitchTable(openTable(readUnsigned(code, size)), field == OperandField.DENSE_TABLE);
                case ARRAY_TABLE -> readArrayTable(openTable(readUnsigned(code, size)));
                case ARGUMENTS ->
                    readRegisters(
                            Type.getArgumentCount(PoolEntries.getCallDescriptor(requireNonNull(reference)))
                                    - (opcode.hasField(OperandField.ACCUMULATOR_SOURCE) ? 1 : 0),
                            size);
                case COUNTED_ARGUMENTS -> readRegisters(readUnsigned(code, size), size);
            }
        }
        return new ByteCodedInstruction(opcode, Ints.toArray(registers), literal, reference, targets, table);
    }

    private void readRegisters(int count, int size) {
        for (int i = 0; i < count; i++) {
            addRegister(readUnsigned(code, size));
        }
    }

    private void addRegister(int register) {
        if (register < 0 || register >= encoded.registerCount()) {
            throw new InvalidCodeException(
                    "register " + register + " is outside the method's " + encoded.registerCount() + " registers");
        }
        registers.add(register);
    }

    private SymbolicReference getPoolEntry(int index, ByteCodedOpcode opcode) {
        List<SymbolicReference> pool = encoded.constantPool();
        if (index >= pool.size() || !PoolEntries.isValidFor(opcode.getOperation(), pool.get(index))) {
            throw new InvalidCodeException("constant pool index " + index + " is not valid for " + opcode.definition());
        }
        return pool.get(index);
    }

    private ByteBuffer openTable(int offset) {
        int start = (int) Math.min(encoded.bytes().length, (long) encoded.tableStart() + offset);
        return ByteBuffer.wrap(encoded.bytes()).position(start);
    }

    private void readSwitchTable(ByteBuffer in, boolean isDense) {
        table = new long[readUnsigned(in, Character.BYTES)];
        for (int i = 0; i < table.length; i++) {
            table[i] = isDense && i > 0 ? (int) table[i - 1] + 1 : readSigned(in, Integer.BYTES);
            if (i > 0 && table[i] <= table[i - 1]) {
                throw new InvalidCodeException(
                        "switch keys are not ascending: " + table[i] + " follows " + table[i - 1]);
            }
        }
        targets = new int[table.length];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = readUnsigned(in, EncodedMethod.getAddressSize(encoded.tableStart()));
        }
    }

    private void readArrayTable(ByteBuffer in) {
        int count = readUnsigned(in, Integer.BYTES);
        literal = readUnsigned(in, 1);
        if (Long.bitCount(literal) != 1 || literal > Long.BYTES || count * literal > in.remaining()) {
            throw new InvalidCodeException("invalid array table: " + count + " elements of " + literal + " bytes");
        }
        table = new long[count];
        for (int i = 0; i < count; i++) {
            table[i] = readSigned(in, (int) literal);
        }
    }

    /** A value of 2<sup>31</sup> or more is clamped, and so fails its range check. */
    private static int readUnsigned(ByteBuffer in, int size) {
        return Ints.saturatedCast(readSigned(in, size) & ((1L << (Byte.SIZE * size)) - 1));
    }

    private static long readSigned(ByteBuffer in, int size) {
        if (in.remaining() < size) {
            throw new InvalidCodeException("the code ends within an instruction or a table");
        }
        return switch (size) {
            case Byte.BYTES -> in.get();
            case Short.BYTES -> in.getShort();
            case Integer.BYTES -> in.getInt();
            default -> in.getLong();
        };
    }
}
