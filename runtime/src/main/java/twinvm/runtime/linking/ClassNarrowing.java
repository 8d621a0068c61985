package twinvm.runtime.linking;

import java.util.BitSet;
import org.objectweb.asm.tree.MethodNode;
import twinvm.bootstraps.IntNarrowing;

/**
 * Decides which methods of one class need {@link IntNarrowing}. If any passes an out-of-range argument to another, it is
 * passed unchanged, as on HotSpot, and no method of the class trusts its parameters.
 */
public final class ClassNarrowing {
    private final BitSet methodsToNarrow = new BitSet();
    private boolean passesUnnarrowedInts;

    /** Analyzes the method at {@code index} in the class {@code owner}. */
    public void analyze(String owner, int index, MethodNode code) {
        IntNarrowing narrowing = new IntNarrowing(owner, code, false);
        passesUnnarrowedInts |= narrowing.narrowsOwnCall();
        methodsToNarrow.set(index, narrowing.isNeeded());
    }

    /** Valid once every method has been analyzed, as is {@link #passesUnnarrowedInts}. */
    public boolean isNeeded(int index) {
        return passesUnnarrowedInts || methodsToNarrow.get(index);
    }

    public boolean passesUnnarrowedInts() {
        return passesUnnarrowedInts;
    }

    /** Inserts the narrowing into {@code code}, given its class's {@link #passesUnnarrowedInts()}. */
    public static void apply(String owner, MethodNode code, boolean passesUnnarrowedInts) {
        new IntNarrowing(owner, code, passesUnnarrowedInts).apply();
    }
}
