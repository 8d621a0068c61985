package twinvm.translator.opt;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Simplifies conditional branches, above all to comparisons with zero, which need no constant operand. */
final class ComparisonSimplification {
    private ComparisonSimplification() {}

    static void simplify(SsaMethod method, SsaInstruction test) {
        if (test.getOperandCount() == 2 && test.getOperand(0).isConstant()) {
            test.swapOperands();
            test.detail = test.getCondition().mirror();
        }
        if (test.getOperandCount() == 2 && test.getOperand(1).isConstant()) {
            BranchCondition againstZero = findZeroCondition(test);
            if (againstZero != null) {
                method.remarks.add(test.getOperand(1), "became a test against zero");
                test.removeOperand(1);
                test.detail = againstZero;
            }
        }
        if (test.getOperandCount() == 1 && test.getOperand(0).getUsers().size() == 1) {
            foldOperandIntoTest(method, test);
        }
    }

    /** The condition against zero that is equivalent to {@code test} against its constant; null if there is none. */
    private static @Nullable BranchCondition findZeroCondition(SsaInstruction test) {
        long constant = test.getOperand(1).literal;
        if (constant == 0) {
            return test.getCondition();
        }
        SsaInstruction tested = test.getOperand(0);
        boolean oneBit = Long.bitCount(constant) == 1
                && tested.isBinary(Operator.AND, Kind.INT)
                && tested.getOperand(1).isConstant(constant);
        if (oneBit && test.getCondition().isEquality()) {
            return test.getCondition().negate();
        }
        if (Math.abs(constant) != 1) {
            return null;
        }
        IntRange bounds = IntRange.of(test.getOperand(0));
        BranchCondition extreme = constant == 1 && bounds.max() == 1
                ? BranchCondition.GT
                : constant == -1 && bounds.min() == -1 ? BranchCondition.LT : null;
        return switch (test.getCondition()) {
            case LT -> constant == 1 ? BranchCondition.LE : null;
            case GE -> constant == 1 ? BranchCondition.GT : null;
            case GT -> constant == -1 ? BranchCondition.GE : null;
            case LE -> constant == -1 ? BranchCondition.LT : null;
            case EQ -> extreme;
            default -> extreme == null ? null : extreme.negate();
        };
    }

    /** {@code a - b == 0} is {@code a == b}, and two widened ints compare as the ints do. */
    private static void foldOperandIntoTest(SsaMethod method, SsaInstruction test) {
        SsaInstruction tested = test.getOperand(0);
        boolean equality = test.getCondition().isEquality();
        if (equality && tested.isBinary(Operator.AND, Kind.INT)) {
            shiftWordInsteadOfMask(method, tested);
        }
        boolean difference =
                equality && (tested.isBinary(Operator.SUB, Kind.INT) || tested.isBinary(Operator.XOR, Kind.INT));
        boolean widened = tested.isBinary(Operator.CMP, Kind.LONG)
                && isWidenedInt(tested.getOperand(0))
                && isWidenedInt(tested.getOperand(1));
        if (difference || widened) {
            test.clearOperands();
            for (int i = 0; i < 2; i++) {
                SsaInstruction operand = tested.getOperand(i);
                if (widened && operand.isConstant()) {
                    operand = method.createConstant(Kind.INT, operand.literal, operand.origin);
                    test.insertBefore(operand);
                } else if (widened) {
                    operand = operand.getOperand(0);
                }
                test.addOperand(operand);
            }

            method.remarks.add(tested, "merged into the test");
            simplify(method, test);
        }
    }

    private static boolean isWidenedInt(SsaInstruction value) {
        return value.isUnary(Operator.TO_LONG, Kind.INT)
                || (value.isConstant() && value.literal == (int) value.literal);
    }

    /** {@code word & (1 << n)} is zero when {@code (word >>> n) & 1} is, which has no constant to load. */
    private static void shiftWordInsteadOfMask(SsaMethod method, SsaInstruction and) {
        for (int i = 0; i < 2; i++) {
            SsaInstruction mask = and.getOperand(i);
            if (mask.isBinary(Operator.SHL, Kind.INT)
                    && mask.getOperand(0).isConstant(1)
                    && mask.getUsers().size() == 1) {
                and.setOperand(
                        0, method.insertBinaryBefore(and, Operator.USHR, and.getOperand(1 - i), mask.getOperand(1)));
                and.setOperand(1, mask.getOperand(0));
                return;
            }
        }
    }
}
