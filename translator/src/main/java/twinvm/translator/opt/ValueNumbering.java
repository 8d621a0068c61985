package twinvm.translator.opt;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.DominatorTree;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/**
 * Dominator-based global value numbering: reuses the result of an equal operation, and removes casts that cannot fail.
 */
final class ValueNumbering {
    /** Equal when the two instructions must give the same result. */
    private static final class Expression {
        final SsaInstruction instruction;
        private final int hash;

        Expression(SsaInstruction instruction) {
            this.instruction = instruction;
            int sum = instruction.operator.ordinal() + Objects.hashCode(instruction.symbol);
            for (int i = 0; i < instruction.getOperandCount(); i++) {
                sum += 31 * instruction.getOperand(i).getValueHash();
            }
            hash = sum;
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object object) {
            if (!(object instanceof Expression other)) {
                return false;
            }
            SsaInstruction a = instruction;
            SsaInstruction b = other.instruction;
            return a.op == b.op
                    && a.operator == b.operator
                    && a.operandKind == b.operandKind
                    && a.literal == b.literal
                    && Objects.equals(a.symbol, b.symbol)
                    && (haveSameOperands(a, b) || (a.isCommutative() && haveSwappedOperands(a, b)));
        }
    }

    /** Phis are compared pairwise, so at most this many of one block are. */
    private static final int MAX_PHIS = 32;

    private ValueNumbering() {}

    static void run(SsaMethod method) {
        DominatorTree dominators = method.getDominators();
        // In preorder, an instruction that fails to dominate one block dominates no later one either.
        Map<Expression, SsaInstruction> known = new HashMap<>();
        for (SsaBlock block : dominators.getPreorder()) {
            mergePhis(block);
            for (SsaInstruction instruction : block) {
                if (instruction.op == Op.CAST && cannotFail(instruction)) {
                    method.replace(instruction, instruction.getOperand(0), "the cast cannot fail");
                } else if (isRepeatable(instruction)) {
                    Expression expression = new Expression(instruction);
                    SsaInstruction earlier = known.get(expression);
                    if (earlier != null
                            && dominators.dominates(earlier.getBlock(), block)
                            && isWorthReusing(method, instruction, earlier)) {
                        method.replace(instruction, earlier, "an earlier result is reused");
                    } else {
                        known.put(expression, instruction);
                    }
                }
            }
        }
    }

    /** Loading a local costs as much as loading a pool constant. Equal indexes enable load elimination. */
    private static boolean isWorthReusing(SsaMethod method, SsaInstruction instruction, SsaInstruction earlier) {
        return ReuseCosts.getSaving(instruction) > 1
                || ReuseCosts.getCost(method, earlier) == 0
                || (instruction.op != Op.POOL_CONSTANT
                        && method.getLoops().findLoop(instruction.getBlock())
                                != method.getLoops().findLoop(earlier.getBlock()));
    }

    /** Includes instructions that can throw: if the first of two throws, the second is not reached. */
    static boolean isRepeatable(SsaInstruction instruction) {
        return switch (instruction.op) {
            case UNARY, BINARY, LITERAL, ARRAY_LENGTH, CAST, INSTANCE_OF -> true;
            case POOL_CONSTANT ->
                instruction.symbol instanceof Symbol.StringConstant || instruction.symbol instanceof Symbol.TypeRef;
            default -> false;
        };
    }

    /** A declared type proves nothing, because it may be an interface, for which verifiers accept any object. */
    private static boolean cannotFail(SsaInstruction cast) {
        SsaInstruction object = cast.getOperand(0);
        boolean proven = object.op == Op.CAST
                || object.op == Op.NEW
                || object.op == Op.NEW_ARRAY
                || object.op == Op.POOL_CONSTANT;
        return cast.getTypeDescriptor().equals(SsaTypes.OBJECT)
                || (proven && cast.getTypeDescriptor().equals(SsaTypes.findDeclaredType(object)));
    }

    private static void mergePhis(SsaBlock block) {
        for (int i = Math.min(block.phis.size(), MAX_PHIS) - 1; i > 0; i--) {
            SsaInstruction phi = block.phis.get(i);
            for (int j = 0; j < i && !phi.isRemoved(); j++) {
                SsaInstruction other = block.phis.get(j);
                if (other.kind == phi.kind && haveSameOperands(phi, other)) {
                    phi.replaceUsesWith(other);
                    phi.remove();
                }
            }
        }
    }

    private static boolean haveSameOperands(SsaInstruction a, SsaInstruction b) {
        for (int i = 0; i < a.getOperandCount(); i++) {
            if (!a.getOperand(i).isSameValueAs(b.getOperand(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean haveSwappedOperands(SsaInstruction a, SsaInstruction b) {
        return a.getOperand(0).isSameValueAs(b.getOperand(1)) && a.getOperand(1).isSameValueAs(b.getOperand(0));
    }
}
