package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Applies identities of integer arithmetic. Floating point has almost none that are exact. */
final class AlgebraicSimplification {
    private static final String SIMPLIFIED = "removed by an algebraic identity";

    private final SsaMethod method;

    private AlgebraicSimplification(SsaMethod method) {
        this.method = method;
    }

    static void run(SsaMethod method) {
        AlgebraicSimplification algebra = new AlgebraicSimplification(method);
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction instruction : block) {
                algebra.simplify(instruction);
            }
        }
    }

    private void simplify(SsaInstruction instruction) {
        SsaInstruction replacement = null;
        switch (instruction.op) {
            case BINARY -> {
                StrengthReduction.rewrite(method, instruction);
                if (instruction.isIntegerArithmetic()) {
                    replacement = simplifyBinary(instruction);
                }
            }
            case UNARY -> replacement = simplifyConversion(instruction);
            case ARRAY_STORE -> removeRedundantNarrowing(instruction, 0, getStoredBits(instruction.operandKind));
            case ARRAY_LENGTH ->
                replacement = instruction.getOperand(0).op == Op.NEW_ARRAY
                        ? instruction.getOperand(0).getOperand(0)
                        : null;
            case IF -> ComparisonSimplification.simplify(method, instruction);
            default -> {}
        }
        if (replacement != null) {
            method.replace(instruction, replacement, SIMPLIFIED);
        }
    }

    private @Nullable SsaInstruction simplifyBinary(SsaInstruction binary) {
        boolean wide = binary.kind == Kind.LONG;
        if (binary.getOperand(0).isConstant() && binary.isCommutative()) {
            binary.swapOperands();
        }
        Operator operator = binary.operator;
        if (operator.isShift()) {
            removeRedundantNarrowing(binary, 1, wide ? Long.SIZE - 1 : Integer.SIZE - 1);
        }
        if (!binary.getOperand(1).isConstant()) {
            return simplifySubtraction(binary);
        }
        combineConstants(binary);
        SsaInstruction left = binary.getOperand(0);
        long right = binary.getOperand(1).literal;
        if (operator == Operator.AND && !wide) {
            removeRedundantNarrowing(binary, 0, right);
            left = binary.getOperand(0);
        }
        boolean isIdentity = switch (operator) {
            case MUL, DIV -> right == 1;
            case AND -> right == -1 || (!wide && isRedundantMask(left, right));
            case REM -> false;
            default -> right == 0;
        };
        return isIdentity ? left : null;
    }

    /** {@code (a + b) - b} and {@code (a + b) - a}. */
    private static @Nullable SsaInstruction simplifySubtraction(SsaInstruction binary) {
        SsaInstruction sum = binary.getOperand(0);
        if (binary.operator != Operator.SUB || !sum.isBinary(Operator.ADD, binary.kind)) {
            return null;
        }
        SsaInstruction subtrahend = binary.getOperand(1);
        return sum.getOperand(1) == subtrahend
                ? sum.getOperand(0)
                : sum.getOperand(0) == subtrahend ? sum.getOperand(1) : null;
    }

    /** {@code (x + 1) + 2} is {@code x + 3}. Profitable if the inner operation becomes dead, or the two cancel. */
    private void combineConstants(SsaInstruction outer) {
        SsaInstruction inner = outer.getOperand(0);
        if (inner.op != Op.BINARY
                || inner.kind != outer.kind
                || !inner.getOperand(1).isConstant()) {
            return;
        }
        Operator first = inner.operator;
        Operator second = outer.operator;
        boolean additive = first.isAdditive() && second.isAdditive();
        if (additive || (first == second && outer.isCommutative())) {
            Operator combining = !additive ? first : first == second ? Operator.ADD : Operator.SUB;
            long combined = requireNonNull(ConstantEvaluator.evaluateInteger(
                    combining, outer.getOperand(1).literal, inner.getOperand(1).literal, outer.kind == Kind.LONG));
            if (inner.getUsers().size() == 1 || (additive && combined == 0)) {
                outer.setOperand(0, inner.getOperand(0));
                method.setConstantOperand(outer, 1, combined);
                method.remarks.add(inner, "combined with the next operation");
            }
        }
    }

    private static boolean isRedundantMask(SsaInstruction value, long mask) {
        return (mask & (mask + 1)) == 0 && IntRange.of(value).isWithin(new IntRange(0, mask));
    }

    private @Nullable SsaInstruction simplifyConversion(SsaInstruction conversion) {
        SsaInstruction operand = conversion.getOperand(0);
        if (conversion.isUnary(Operator.TO_INT, Kind.LONG)) {
            return operand.isUnary(Operator.TO_LONG, Kind.INT) ? operand.getOperand(0) : null;
        }
        if (getPreservedBits(conversion) == 0) {
            return null;
        }
        removeRedundantNarrowing(conversion, 0, getPreservedBits(conversion));
        boolean fits = IntRange.of(conversion.getOperand(0)).isWithin(IntRange.of(conversion));
        return fits ? conversion.getOperand(0) : null;
    }

    /** Bypasses masks and narrowing conversions of the operand at {@code index} that preserve {@code demandedBits}. */
    private void removeRedundantNarrowing(SsaInstruction user, int index, long demandedBits) {
        SsaInstruction operand = user.getOperand(index);
        while (operand.kind == Kind.INT
                && getPreservedBits(operand) != 0
                && (demandedBits & ~getPreservedBits(operand)) == 0) {
            if (operand.getUsers().size() > 1) {
                return;
            }
            method.remarks.add(operand, "changes no bit that its user reads");
            user.setOperand(index, operand.getOperand(0));
            operand = operand.getOperand(0);
        }
    }

    /** The bits of its first operand that a mask or narrowing conversion preserves; 0 for any other instruction. */
    private static long getPreservedBits(SsaInstruction value) {
        return switch (value.operator) {
            case TO_BYTE -> 0xff;
            case TO_CHAR, TO_SHORT -> 0xffff;
            case AND ->
                value.isBinary(Operator.AND, Kind.INT) && value.getOperand(1).isConstant()
                        ? value.getOperand(1).literal
                        : 0;
            default -> 0;
        };
    }

    private static long getStoredBits(Kind elementKind) {
        return switch (elementKind) {
            case BYTE -> 0xff;
            case CHAR, SHORT -> 0xffff;
            default -> -1;
        };
    }
}
