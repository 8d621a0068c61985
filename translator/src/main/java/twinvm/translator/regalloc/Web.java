package twinvm.translator.regalloc;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.SsaInstruction;

/** Values that share one register or pair. */
public final class Web implements Comparable<Web> {
    public static final int NONE = -1;

    public final int width;
    public LiveInterval interval;
    public int register = NONE;
    /** If it holds a parameter, the total width of the parameters before that one. */
    public int parameterOffset = NONE;
    /** The estimated number of moves executed if it gets a register that short operand fields cannot encode. */
    public double spillWeight;
    /** Webs with a higher priority are assigned first. */
    public double priority;
    /** A value whose register is preferred, because sharing it allows a two-address form. */
    public @Nullable SsaInstruction hint;

    @Nullable
    Web mergedInto;

    Web(int width, LiveInterval interval) {
        this.width = width;
        this.interval = interval;
    }

    public void merge(Web other) {
        interval = interval.union(other.interval);
        spillWeight += other.spillWeight;
        parameterOffset = Math.max(parameterOffset, other.parameterOffset);
        hint = hint == null ? other.hint : hint;
        other.mergedInto = this;
    }

    @Override
    public int compareTo(Web other) {
        return Double.compare(other.priority, priority);
    }
}
