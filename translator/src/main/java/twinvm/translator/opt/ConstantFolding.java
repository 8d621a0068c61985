package twinvm.translator.opt;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Evaluates at translation time each operation whose operands are constants. */
final class ConstantFolding {
    private ConstantFolding() {}

    static void run(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            for (int i = block.phis.size() - 1; i >= 0; i--) {
                foldPhi(method, block.phis.get(i));
            }
            for (SsaInstruction instruction : block) {
                Long bits = evaluate(instruction);
                if (bits != null) {
                    replace(method, instruction, bits);
                }
            }
        }
    }

    private static void foldPhi(SsaMethod method, SsaInstruction phi) {
        SsaInstruction first = phi.getOperandCount() == 0 ? phi : phi.getOperand(0);
        for (int i = 1; i < phi.getOperandCount(); i++) {
            if (phi.getOperand(i) != phi && !phi.getOperand(i).isSameValueAs(first)) {
                return;
            }
        }
        if (first.isConstant()) {
            SsaInstruction constant = method.cloneInstruction(first);
            phi.getBlock().addFirst(constant);
            phi.clearOperands();
            method.replace(phi, constant, "folded into a constant");
        }
    }

    private static @Nullable Long evaluate(SsaInstruction instruction) {
        boolean constant = instruction.getOperandCount() > 0
                && instruction.getOperand(0).isConstant()
                && instruction.getOperand(instruction.getOperandCount() - 1).isConstant();
        return switch (instruction.op) {
            case UNARY, BINARY -> constant ? ConstantEvaluator.evaluate(instruction) : null;
            case COPY -> constant ? Long.valueOf(instruction.getOperand(0).literal) : null;
            default -> null;
        };
    }

    static void replace(SsaMethod method, SsaInstruction instruction, long bits) {
        SsaInstruction constant = method.createConstant(instruction.kind, bits, instruction.origin);
        instruction.insertBefore(constant);
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            if (instruction.getOperand(i).isConstant()
                    && instruction.getOperand(i).getUsers().size() == 1) {
                method.remarks.add(instruction.getOperand(i), "folded into a constant");
            }
        }
        method.replace(instruction, constant, "folded into a constant");
    }
}
