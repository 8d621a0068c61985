package twinvm.translator.opt;

import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Folds int constants into the instructions that use them: as immediate operands, also of comparisons. */
final class LiteralOperandFolding {
    private static final int SHIFT_MASK = Integer.SIZE - 1;

    private LiteralOperandFolding() {}

    static void run(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op == Op.IF && current.getOperandCount() == 2) {
                    foldComparedConstant(method, current);
                } else if (current.isIntegerArithmetic() && current.kind == Kind.INT) {
                    foldLiteralOperand(method, current);
                }
            }
        }
    }

    private static void foldComparedConstant(SsaMethod method, SsaInstruction test) {
        if (isComparable(method, test.getOperand(0))) {
            test.swapOperands();
            test.detail = test.getCondition().mirror();
        }
        if (isComparable(method, test.getOperand(1))) {
            test.literal = test.getOperand(1).literal;

            removeConstantOperand(method, test);
        }
    }

    /** Every target compares with 0 and null. */
    private static boolean isComparable(SsaMethod method, SsaInstruction value) {
        return value.isConstant(0)
                || (isAnonymousConstant(value) && method.target.canCompareWithLiteral((int) value.literal));
    }

    private static void foldLiteralOperand(SsaMethod method, SsaInstruction binary) {
        Operator operator = binary.operator;
        boolean reversed = !isAnonymousConstant(binary.getOperand(1));
        SsaInstruction constant = binary.getOperand(reversed ? 0 : 1);
        if (!isAnonymousConstant(constant) || (reversed && operator != Operator.SUB && !binary.isCommutative())) {
            return;
        }
        int literal = (int) constant.literal;
        if (operator == Operator.SUB) {
            operator = reversed ? Operator.REVERSE_SUB : Operator.ADD;
            literal = reversed ? literal : -literal;
        } else if (operator.isShift()) {
            literal &= SHIFT_MASK;
        }
        boolean isIncrement = operator == Operator.ADD && constant.origin.index() == binary.origin.index();
        if (isIncrement ? method.target.canEncodeIncrement(literal) : method.target.canEncodeLiteral(literal)) {
            if (reversed) {
                binary.swapOperands();
            }
            binary.op = Op.LITERAL;
            binary.operator = operator;
            binary.literal = literal;
            removeConstantOperand(method, binary);
        }
    }

    /** False for the value of a source variable, which stays in its register so that a debugger can show it. */
    private static boolean isAnonymousConstant(SsaInstruction value) {
        SsaInstruction next = value.getNext();
        return value.isConstant() && !(next != null && next.op == Op.BIND && next.getOperand(0) == value);
    }

    private static void removeConstantOperand(SsaMethod method, SsaInstruction user) {
        SsaInstruction constant = user.getOperand(1);
        user.removeOperand(1);
        if (!constant.isUsed()) {
            // The constant of an iinc is not a bytecode instruction of its own.
            if (constant.origin.index() != user.origin.index()) {
                method.remarks.add(constant, "became a literal operand");
            }
            constant.remove();
        }
    }
}
