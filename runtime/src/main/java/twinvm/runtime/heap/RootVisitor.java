package twinvm.runtime.heap;

/** Receives the references of a {@link RootSource}. */
@FunctionalInterface
public interface RootVisitor {
    /** Returns the object's current address, or 0 if {@code ref} is 0. */
    int visit(int ref);

    default void visit(Root root) {
        root.ref = visit(root.ref);
    }

    /**
     * The address from which objects are old, if this visitor belongs to a minor collection, which neither moves nor
     * reclaims them. A source may skip the roots that an earlier such visit has found to be old, until another kind of
     * visitor has seen them.
     */
    default int getOldStart() {
        return Integer.MAX_VALUE;
    }

    default boolean ignoresOldObjects() {
        return getOldStart() != Integer.MAX_VALUE;
    }

    /** Whether {@code ref} is null or, in a minor collection, old. */
    default boolean ignores(int ref) {
        return ref == 0 || ref >= getOldStart();
    }

    /**
     * Names the holder of the roots that follow: a frame's method, a class or a description. Only diagnostic tools read
     * it, so pass an existing object instead of formatting a string.
     */
    default void setHolder(Object holder) {}
}
