package twinvm.translator.opt;

import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * What reusing a value costs and saves, in instructions, on a target with a {@linkplain TargetInfo#getRetentionCost
 * retention cost}. There each operand takes an instruction, so a cheap operation is better repeated.
 */
final class ReuseCosts {
    private ReuseCosts() {}

    /** The instructions saved by one execution that reads a local instead of computing {@code instruction}. */
    static int getSaving(SsaInstruction instruction) {
        return instruction.getOperandCount();
    }

    /** The cost of one more use of {@code value}, for each execution of its definition. */
    static int getCost(SsaMethod method, SsaInstruction value) {
        int readCount = 0;
        for (SsaInstruction user : value.getUsers()) {
            readCount += user.op == Op.KEEP_ALIVE ? 0 : 1;
        }
        boolean isAvailable = value.isConstant() || value.op == Op.PARAMETER || value.op == Op.PHI || readCount > 1;
        return isAvailable ? 0 : method.target.getRetentionCost();
    }

    /** Whether to replace {@code instruction}, and {@code count - 1} others like it, by {@code value}. */
    static boolean isProfitable(SsaMethod method, SsaInstruction instruction, SsaInstruction value, int count) {
        if (method.target.getRetentionCost() == 0) {
            return true;
        }
        BlockFrequencies frequencies = method.getFrequencies();
        return count * getSaving(instruction) * frequencies.getFrequency(instruction.getBlock())
                >= getCost(method, value) * frequencies.getFrequency(value.getBlock());
    }
}
