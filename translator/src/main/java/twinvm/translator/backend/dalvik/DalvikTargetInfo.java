package twinvm.translator.backend.dalvik;

import org.jf.dexlib2.Opcode;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.TargetInfo;

/** Dalvik's encoding limits and instruction sizes. */
final class DalvikTargetInfo implements TargetInfo {
    /** Format 35c lists up to five registers. A call with more uses format 3rc, which names a range. */
    static final int MAX_LISTED_REGISTERS = 5;

    private static final int CODE_UNIT_BYTES = 2;

    /** Each element of {@code filled-new-array} needs a register. */
    private static final int MAX_FILLED_LENGTH = 200;

    /** Up to this length the header of a {@code fill-array-data} payload is larger than the constant loads. */
    private static final int MAX_INTS_WITHOUT_TABLE = 3;

    static boolean isRangeCall(SsaInstruction instruction) {
        return instruction.takesArguments() && instruction.getOperandWidth() > MAX_LISTED_REGISTERS;
    }

    @Override
    public boolean hasMultiNewArray() {
        return false;
    }

    @Override
    public boolean hasSynchronizedMethods() {
        return false;
    }

    @Override
    public boolean hasUntypedConstants() {
        return true;
    }

    /** Shifts have only a {@code /lit8} form, but their distances are below 32. */
    @Override
    public boolean canEncodeLiteral(int literal) {
        return literal == (short) literal;
    }

    @Override
    public boolean needsConsecutiveRegisters(SsaInstruction instruction) {
        return isRangeCall(instruction);
    }

    @Override
    public boolean canCreateFilledArray(Kind elementKind, int length) {
        return length <= MAX_FILLED_LENGTH && (elementKind == Kind.INT || elementKind == Kind.REFERENCE);
    }

    @Override
    public boolean prefersArrayTable(int count, boolean canCreateFilled) {
        return count > (canCreateFilled ? MAX_INTS_WITHOUT_TABLE : 1);
    }

    @Override
    public long getSwitchSize(long keyCount, long keySpan) {
        long packedUnits = 4 + 2 * keySpan;
        long sparseUnits = 2 + 4 * keyCount;
        return Opcode.PACKED_SWITCH.format.size + CODE_UNIT_BYTES * Math.min(packedUnits, sparseUnits);
    }

    @Override
    public int getComparisonSize(long constant) {
        return constant == 0 ? Opcode.IF_EQZ.format.size : Opcode.CONST_16.format.size + Opcode.IF_EQ.format.size;
    }
}
