package twinvm.runtime.heap;

/** Decides whether a collection clears a soft reference whose referent is not strongly reachable. */
@FunctionalInterface
public interface SoftReferencePolicy {
    SoftReferencePolicy KEEP_ALL = (_, _) -> false;
    SoftReferencePolicy CLEAR_ALL = (_, _) -> true;

    /** Called during a collection, when only the primitive fields of {@code reference} can be read. */
    boolean shouldClear(int[] memory, int reference);
}
