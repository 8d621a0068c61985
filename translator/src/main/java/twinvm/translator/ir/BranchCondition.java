package twinvm.translator.ir;

/** How an {@link Op#IF} compares its first operand with its second, or else with its {@code literal}. That is 0 or null until {@code use-literals} has run. */
public enum BranchCondition implements InstructionDetail {
    // In the order of the JVM's opcodes, ifeq to ifle.
    EQ,
    NE,
    LT,
    GE,
    GT,
    LE;

    /** The condition that holds exactly when this one does not. */
    public BranchCondition negate() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case LT -> GE;
            case GE -> LT;
            case GT -> LE;
            case LE -> GT;
        };
    }

    /** The condition that gives the same result when the operands are swapped. */
    public BranchCondition mirror() {
        return switch (this) {
            case EQ, NE -> this;
            case LT -> GT;
            case GE -> LE;
            case GT -> LT;
            case LE -> GE;
        };
    }

    public boolean isEquality() {
        return this == EQ || this == NE;
    }
}
