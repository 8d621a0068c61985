package twinvm.runtime.heap;

/** A holder of references outside the heap, such as the thread stacks, the classes or the intern table. */
@FunctionalInterface
public interface RootSource {
    /** Passes each reference to {@code visitor} exactly once, and stores the result back in the same slot. */
    void visitRoots(RootVisitor visitor);
}
