package twinvm.translator.backend.dalvik;

import twinvm.translator.backend.mir.RegisterConstraints;
import twinvm.translator.ir.SsaInstruction;

/** The number of registers that each operand field of an instruction can encode. */
final class RegisterLimits implements RegisterConstraints {
    static final RegisterLimits INSTANCE = new RegisterLimits();

    static final int FOUR_BIT = 1 << 4;
    static final int EIGHT_BIT = 1 << 8;
    static final int SIXTEEN_BIT = 1 << 16;

    private RegisterLimits() {}

    @Override
    public int getLowRegisterCount() {
        return FOUR_BIT;
    }

    @Override
    public int getOperandLimit(SsaInstruction instruction) {
        return switch (instruction.op) {
            case PHI, COPY, BIND, KEEP_ALIVE, CAST -> SIXTEEN_BIT;
            case INVOKE, FILLED_ARRAY ->
                instruction.getOperandCount() == 1 || DalvikTargetInfo.isRangeCall(instruction)
                        ? SIXTEEN_BIT
                        : FOUR_BIT;

            default -> ofFixedFormat(instruction);
        };
    }

    @Override
    public int getResultLimit(SsaInstruction instruction) {
        return switch (instruction.op) {
            case PHI, COPY, PARAMETER -> SIXTEEN_BIT;
            case INVOKE, FILLED_ARRAY, CONSTANT -> EIGHT_BIT;
            default -> ofFixedFormat(instruction);
        };
    }

    private static int ofFixedFormat(SsaInstruction instruction) {
        boolean hasFourBitFields = switch (instruction.op) {
            case UNARY, ARRAY_LENGTH -> true; // format 12x
            case INSTANCE_OF, NEW_ARRAY -> true; // 22c
            case FIELD_LOAD, FIELD_STORE -> !instruction.getField().isStatic(); // 22c, or 21c if static
            case LITERAL -> instruction.literal != (byte) instruction.literal; // 22s, or 22b for /lit8
            case IF -> instruction.getOperandCount() == 2; // 22t, or 21t against zero
            default -> false;
        };
        return hasFourBitFields ? FOUR_BIT : EIGHT_BIT;
    }
}
