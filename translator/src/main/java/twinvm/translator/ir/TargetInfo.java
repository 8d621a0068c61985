package twinvm.translator.ir;

/** What the target can encode and what it costs: all that the front end, the passes and {@code regalloc} know of it. */
public interface TargetInfo {
    /** If false, the front end lowers {@code multianewarray} to loops. */
    boolean hasMultiNewArray();

    /** Whether a call locks for a synchronized method. If false, the front end adds monitor instructions. */
    boolean hasSynchronizedMethods();

    /** Whether one loaded constant can serve all kinds of the same width, such as int 0, float 0 and null. */
    boolean hasUntypedConstants();

    /** Whether an int operation can have {@code literal} as its immediate operand; see {@link Op#LITERAL}. */
    boolean canEncodeLiteral(int literal);

    /** Whether the addition of an {@code iinc} can have {@code increment} as its immediate operand. */
    default boolean canEncodeIncrement(int increment) {
        return canEncodeLiteral(increment);
    }

    /** Whether an {@link Op#IF} can compare an int with {@code literal}, which is not 0, as its immediate operand. */
    default boolean canCompareWithLiteral(int literal) {
        return false;
    }

    /** Whether the operands of {@code instruction} must be in consecutive registers. */
    boolean needsConsecutiveRegisters(SsaInstruction instruction);

    /** Whether {@link Op#FILLED_ARRAY} can create an array of {@code length} elements of {@code elementKind}. */
    boolean canCreateFilledArray(Kind elementKind, int length);

    /**
     * Whether {@link Op#FILL_ARRAY} is the cheapest way to store {@code count} primitive constants. The alternative is
     * {@link Op#FILLED_ARRAY} if {@code canCreateFilled}, and otherwise one store for each.
     */
    boolean prefersArrayTable(int count, boolean canCreateFilled);

    /** The instructions that it takes to keep a result for a second use. A register machine needs none. */
    default int getRetentionCost() {
        return 0;
    }

    /** The size in bytes of a switch and its table. {@code keySpan} is the highest key minus the lowest, plus 1. */
    long getSwitchSize(long keyCount, long keySpan);

    /** The size in bytes of a conditional branch that compares an int with {@code constant}, loading included. */
    int getComparisonSize(long constant);
}
