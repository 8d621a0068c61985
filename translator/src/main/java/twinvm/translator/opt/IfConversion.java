package twinvm.translator.opt;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Replaces a branch that selects one of two constants by one arithmetic instruction: {@code !b} is {@code b ^ 1}. */
final class IfConversion {
    private final SsaMethod method;
    private final SsaBlock block;
    private final SsaInstruction test;

    private IfConversion(SsaMethod method, SsaBlock block) {
        this.method = method;
        this.block = block;
        test = block.getTerminator();
    }

    static void run(SsaMethod method) {
        boolean changed = false;
        for (SsaBlock block : method.getBlocks()) {
            SsaInstruction test = block.getTerminator();
            if (test.op == Op.IF && test.getOperandCount() == 1 && test.getOperand(0).kind == Kind.INT) {
                IfConversion select = new IfConversion(method, block);
                changed |= select.mergeReturns() || select.mergePhi();
            }
        }
        if (changed) {
            method.invalidateAnalyses();
            CfgSimplification.run(method);
        }
    }

    private boolean mergeReturns() {
        SsaInstruction notTaken = block.successors.get(0).getTerminator();
        SsaInstruction taken = block.successors.get(1).getTerminator();
        if (!onlyReturns(notTaken) || !onlyReturns(taken)) {
            return false;
        }
        SsaInstruction selected = emitSelect(taken.getOperand(0), notTaken.getOperand(0));
        if (selected == null) {
            return false;
        }
        for (SsaBlock successor : block.successors) {
            successor.removePredecessor(block);
        }
        block.successors.clear();
        test.remove();
        block.add(method.cloneInstruction(notTaken).addOperand(selected));
        return true;
    }

    private static boolean onlyReturns(SsaInstruction end) {
        return end.op == Op.RETURN
                && end.operandKind == Kind.INT
                && end.getBlock().hasOnlyConstants();
    }

    private boolean mergePhi() {
        SsaBlock notTaken = findLastBlockOfArm(0);
        SsaBlock taken = findLastBlockOfArm(1);
        SsaBlock merge = notTaken == block ? block.successors.get(0) : notTaken.successors.get(0);
        if (merge != (taken == block ? block.successors.get(1) : taken.successors.get(0))) {
            return false;
        }
        int otherwiseEdge = merge.predecessors.indexOf(notTaken);
        int takenEdge = merge.predecessors.indexOf(taken);
        SsaInstruction differing = null;
        for (SsaInstruction phi : merge.phis) {
            if (!phi.getOperand(takenEdge).isSameValueAs(phi.getOperand(otherwiseEdge))) {
                if (differing != null) {
                    return false;
                }
                differing = phi;
            }
        }
        SsaInstruction selected = differing == null
                ? null
                : emitSelect(differing.getOperand(takenEdge), differing.getOperand(otherwiseEdge));
        if (differing == null || selected == null) {
            return false;
        }
        differing.setOperand(otherwiseEdge, selected);
        block.keepOnlySuccessor(block.successors.get(0));
        return true;
    }

    /**
     * The successor at index {@code edge}, if it only loads constants and jumps; otherwise the branching block itself.
     */
    private SsaBlock findLastBlockOfArm(int edge) {
        SsaBlock arm = block.successors.get(edge);
        boolean isEmptyArm =
                arm.predecessors.size() == 1 && arm.getTerminator().op == Op.GOTO && arm.hasOnlyConstants();
        return isEmptyArm ? arm : block;
    }

    private @Nullable SsaInstruction emitSelect(SsaInstruction taken, SsaInstruction notTaken) {
        if (!taken.isConstant() || !notTaken.isConstant() || taken.kind != Kind.INT) {
            return null;
        }
        SsaInstruction x = test.getOperand(0);
        int relations = Relations.ofEdge(test, 1);
        long negative = (relations & Relations.LESS) == 0 ? notTaken.literal : taken.literal;
        long zero = (relations & Relations.EQUAL) == 0 ? notTaken.literal : taken.literal;
        long positive = (relations & Relations.GREATER) == 0 ? notTaken.literal : taken.literal;
        if (IntRange.of(x).isWithin(IntRange.BOOLEAN)) {
            return emitBooleanSelect(x, zero, positive);
        }
        if (zero == 0 && positive == 0 && Math.abs(negative) == 1) {
            return emitArithmetic(negative == 1 ? Operator.USHR : Operator.SHR, x, Integer.SIZE - 1);
        }
        long mask = x.isBinary(Operator.AND, Kind.INT) && x.getOperand(1).isConstant() ? x.getOperand(1).literal : 0;
        boolean testsOneBit = mask > 0 && Long.bitCount(mask) == 1 && zero == 0 && positive == 1;
        return testsOneBit ? emitArithmetic(Operator.USHR, x, Long.numberOfTrailingZeros(mask)) : null;
    }

    private @Nullable SsaInstruction emitBooleanSelect(SsaInstruction bit, long ifClear, long ifSet) {
        if (ifClear == 0 && ifSet == 1) {
            method.remarks.add(test, "replaced by its operand");
            return bit;
        }
        if (ifSet == (ifClear ^ 1) || ifSet == ifClear + 1) {
            return emitArithmetic(ifSet == ifClear + 1 ? Operator.ADD : Operator.XOR, bit, ifClear);
        }
        return ifClear == 0 ? emitArithmetic(Operator.MUL, bit, ifSet) : null;
    }

    private SsaInstruction emitArithmetic(Operator operator, SsaInstruction operand, long literal) {
        method.remarks.add(test, "became arithmetic");
        SsaInstruction constant = method.createConstant(Kind.INT, literal, test.origin);
        test.insertBefore(constant);
        return method.insertBinaryBefore(test, operator, operand, constant);
    }
}
