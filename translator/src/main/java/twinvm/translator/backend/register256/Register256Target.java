package twinvm.translator.backend.register256;

import twinvm.translator.backend.mir.RegisterConstraints;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.TargetInfo;

/**
 * The parameters of the machine, and what it can encode with them.
 *
 * @param registerCount the registers that any operand can name. Only moves and calls can name the others
 * @param hasLiteralForms whether int arithmetic and comparisons can have an immediate operand. An {@code iinc} always can
 * @param hasTwoAddressForms whether a binary operation has a shorter form that overwrites its first operand
 * @param hasMoveResult whether a call leaves its result for a {@code move-result}, instead of naming a destination
 * @param hasMultiplyAdd whether {@link MultiplyAddFusion} runs
 */
public record Register256Target(
        int registerCount,
        boolean hasLiteralForms,
        boolean hasTwoAddressForms,
        boolean hasMoveResult,
        boolean hasMultiplyAdd)
        implements TargetInfo, RegisterConstraints {
    /** The most registers that a frame can have. */
    static final int MAX_FRAME_SIZE = Character.MAX_VALUE;

    /** Each element of {@code filled-new-array} needs a register. */
    private static final int MAX_FILLED_LENGTH = 200;

    /** Up to this length the header of an array table is larger than the constant loads. */
    private static final int MAX_INTS_WITHOUT_TABLE = 3;

    // Sizes in bytes.
    private static final int INSTRUCTION_SIZE = 3;
    private static final int COUNT_SIZE = 2;
    private static final int KEY_SIZE = 4;
    private static final int ADDRESS_SIZE = 2;

    @Override
    public boolean hasMultiNewArray() {
        return true;
    }

    @Override
    public boolean hasSynchronizedMethods() {
        return false;
    }

    @Override
    public boolean hasUntypedConstants() {
        return true;
    }

    /** With the {@code extra-wide} prefix, a literal form would be larger than a constant load and the plain form. */
    @Override
    public boolean canEncodeLiteral(int literal) {
        return hasLiteralForms && literal == (short) literal;
    }

    @Override
    public boolean canEncodeIncrement(int increment) {
        return increment == (short) increment;
    }

    @Override
    public boolean canCompareWithLiteral(int literal) {
        return canEncodeLiteral(literal);
    }

    @Override
    public boolean needsConsecutiveRegisters(SsaInstruction instruction) {
        return false;
    }

    @Override
    public boolean canCreateFilledArray(Kind elementKind, int length) {
        return length <= Math.min(MAX_FILLED_LENGTH, registerCount)
                && (elementKind == Kind.INT || elementKind == Kind.REFERENCE);
    }

    @Override
    public boolean prefersArrayTable(int count, boolean canCreateFilled) {
        return count > (canCreateFilled ? MAX_INTS_WITHOUT_TABLE : 1);
    }

    @Override
    public long getSwitchSize(long keyCount, long keySpan) {
        return INSTRUCTION_SIZE
                + COUNT_SIZE
                + (keySpan <= 2 * keyCount ? KEY_SIZE + ADDRESS_SIZE * keySpan : (KEY_SIZE + ADDRESS_SIZE) * keyCount);
    }

    @Override
    public int getComparisonSize(long constant) {
        return constant == 0
                ? INSTRUCTION_SIZE
                : INSTRUCTION_SIZE + 1 + (hasLiteralForms && constant == (byte) constant ? 0 : INSTRUCTION_SIZE);
    }

    @Override
    public int getLowRegisterCount() {
        return registerCount;
    }

    @Override
    public int getOperandLimit(SsaInstruction instruction) {
        return switch (instruction.op) {
            case PHI, COPY, BIND, KEEP_ALIVE, INVOKE, FILLED_ARRAY, NEW_MULTI_ARRAY -> MAX_FRAME_SIZE;
            default -> registerCount;
        };
    }

    @Override
    public int getResultLimit(SsaInstruction instruction) {
        return switch (instruction.op) {
            case PHI, COPY, PARAMETER, INVOKE, FILLED_ARRAY, CATCH -> MAX_FRAME_SIZE;
            default -> registerCount;
        };
    }
}
