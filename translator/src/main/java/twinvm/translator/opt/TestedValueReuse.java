package twinvm.translator.opt;

import java.util.List;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;

/**
 * Replaces a constant by a value that a branch proved equal: after {@code if (!found)}, {@code return false} returns
 * {@code found}.
 */
final class TestedValueReuse {
    /** Using more distant constraints would extend live ranges too far. */
    private static final int MAX_CONSTRAINTS = 3;

    private TestedValueReuse() {}

    static void run(SsaMethod method) {
        if (method.getBlocks().size() == 1) {
            return;
        }
        DominatingConditions conditions = new DominatingConditions(method);
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction phi : block.phis) {
                replaceConstantOperands(method, conditions, phi);
            }
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op != Op.BINARY && current.op != Op.IF) { // these have literal forms
                    replaceConstantOperands(method, conditions, current);
                }
            }
        }
    }

    private static void replaceConstantOperands(
            SsaMethod method, DominatingConditions conditions, SsaInstruction user) {
        for (int i = 0; i < user.getOperandCount(); i++) {
            SsaInstruction constant = user.getOperand(i);
            if (constant.isConstant() && (constant.kind == Kind.INT || constant.kind == Kind.REFERENCE)) {
                List<DominatingConditions.Constraint> constraints =
                        conditions.collectConstraints(user.getUseBlock(i), user.op == Op.PHI ? user.getBlock() : null);
                for (int f = 0; f < Math.min(constraints.size(), MAX_CONSTRAINTS); f++) {
                    SsaInstruction tested = constraints.get(f).test().getOperand(0);
                    if (tested.kind == constant.kind
                            && provesEqual(constraints, f, constant)
                            && isTypeCompatible(method, tested, user)) {
                        method.remarks.add(constant, "replaced by a value tested to equal it");
                        user.setOperand(i, tested);
                        break;
                    }
                }
            }
        }
    }

    private static boolean provesEqual(
            List<DominatingConditions.Constraint> constraints, int index, SsaInstruction constant) {
        DominatingConditions.Constraint constraint = constraints.get(index);
        if (constant.kind == Kind.REFERENCE) {
            return constraint.test().getOperandCount() == 1 && constraint.relations() == Relations.EQUAL;
        }
        IntRange range = DominatingConditions.computeRange(constraint.test().getOperand(0), constraints);
        return range.isSingleValue() && range.min() == constant.literal;
    }

    /** A verifier accepts a constant for any type, but checks the type of {@code value}. */
    private static boolean isTypeCompatible(SsaMethod method, SsaInstruction value, SsaInstruction user) {
        String type = SsaTypes.findDeclaredType(value);
        String returned = method.getReturnType();
        if (value.kind == Kind.REFERENCE) {
            return user.op == Op.RETURN && returned.equals(type);
        }
        boolean mayBeReturned = user.op == Op.RETURN || user.op == Op.PHI;
        boolean plainInt = "I".equals(type) || (value.isIntegerArithmetic() && value.kind == Kind.INT);
        return !mayBeReturned
                || plainInt
                || returned.equals(type)
                || IntRange.of(value).isWithin(IntRange.ofType(returned));
    }
}
