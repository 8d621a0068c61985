package twinvm.runtime.gc;

import twinvm.runtime.heap.RootVisitor;

/** One collection's traversal of the object graph. Visiting a reference keeps its object alive. */
public interface TransitiveClosure extends RootVisitor {
    /** Scans the visited objects, and those that they refer to, until none is left unscanned. */
    void drain();

    /** The current address of the object that was at {@code ref}, or 0 if the traversal has not reached it. */
    int getSurvivorAddress(int ref);
}
