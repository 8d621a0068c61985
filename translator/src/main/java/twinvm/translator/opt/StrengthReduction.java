package twinvm.translator.opt;

import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Replaces operations with a constant by cheaper ones that need no constant, or one that fits an immediate operand. */
final class StrengthReduction {
    private StrengthReduction() {}

    static void rewrite(SsaMethod method, SsaInstruction binary) {
        SsaInstruction left = binary.getOperand(0);
        SsaInstruction right = binary.getOperand(1);
        boolean isInt = binary.operandKind == Kind.INT;
        switch (binary.operator) {
            case AND -> {
                if (isInt && right.isConstant(Character.MAX_VALUE)) {
                    replaceWithUnary(method, binary, Operator.TO_CHAR, left);
                } else if (left.isBinary(Operator.SHR, Kind.INT)
                        && left.getUsers().size() == 1
                        && masksSignExtension(left, right)) {
                    left.operator = Operator.USHR;
                }
            }
            case XOR -> {
                if (!isInt && right.isConstant(-1)) {
                    replaceWithUnary(method, binary, Operator.NOT, left);
                }
            }
            case SUB -> {
                if (binary.operandKind == Kind.LONG && left.isConstant(0)) {
                    replaceWithUnary(method, binary, Operator.NEG, right);
                }
            }
            case SHL, MUL -> {
                if (!isInt) {
                    replaceDoublingWithAddition(method, binary);
                }
            }
            default -> {}
        }
    }

    /** As in {@code (x >> 24) & 0xff}, where an unsigned shift makes the mask redundant. */
    private static boolean masksSignExtension(SsaInstruction shift, SsaInstruction mask) {
        return shift.getOperand(1).isConstant() && mask.isConstant(-1 >>> (int) shift.getOperand(1).literal);
    }

    private static void replaceWithUnary(
            SsaMethod method, SsaInstruction binary, Operator operator, SsaInstruction operand) {
        method.remarks.add(binary, "replaced by a unary operation");
        binary.clearOperands();
        binary.addOperand(operand);
        binary.op = Op.UNARY;
        binary.operator = operator;
    }

    /** Doubling is exact in floating point too. */
    private static void replaceDoublingWithAddition(SsaMethod method, SsaInstruction binary) {
        boolean isShift = binary.operator == Operator.SHL;
        long doubling = switch (binary.operandKind) {
            case FLOAT -> Float.floatToRawIntBits(2);
            case DOUBLE -> Double.doubleToRawLongBits(2);
            default -> isShift ? 1 : 2;
        };
        for (int i = isShift ? 1 : 0; i < 2; i++) {
            if (binary.getOperand(i).isConstant(doubling)) {
                method.remarks.add(binary, "became an addition");
                binary.setOperand(i, binary.getOperand(1 - i));
                binary.operator = Operator.ADD;
                return;
            }
        }
    }
}
