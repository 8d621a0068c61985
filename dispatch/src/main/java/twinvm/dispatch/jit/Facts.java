package twinvm.dispatch.jit;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What holds on every path to the current point of the compiled code, and so needs no guard. */
final class Facts {
    // One bit for each host local that is not 0. These two locals never hold a slot, so their bits are free.
    private static final int UNCONTENDED = CodeAssembler.MEMORY;
    private static final int RESTARTABLE = CodeAssembler.THREAD;

    private BitSet bits = new BitSet();

    boolean isNonZero(Value value) {
        return value.isConstant() ? (int) value.constant() != 0 : bits.get(value.local());
    }

    void setNonZero(Value value, boolean holds) {
        if (!value.isConstant()) {
            bits.set(value.local(), holds);
        }
    }

    /** Whether the thread is known not to count events. */
    boolean isUncontended() {
        return bits.get(UNCONTENDED);
    }

    void setUncontended(boolean holds) {
        bits.set(UNCONTENDED, holds);
    }

    /** Whether the current inlined call has had no side effect yet, so that the interpreter could execute it again. */
    boolean isRestartable() {
        return bits.get(RESTARTABLE);
    }

    void setRestartable(boolean holds) {
        bits.set(RESTARTABLE, holds);
    }

    /** Returns what holds both here and on {@code otherPaths}, which it may modify. Null stands for no path. */
    BitSet intersect(@Nullable BitSet otherPaths) {
        if (otherPaths == null) {
            return (BitSet) bits.clone();
        }
        otherPaths.and(bits);
        return otherPaths;
    }

    /** Continues with a result of {@link #intersect}. */
    void restore(BitSet merged) {
        bits = (BitSet) merged.clone();
    }
}
