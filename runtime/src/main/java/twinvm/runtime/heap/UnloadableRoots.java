package twinvm.runtime.heap;

import java.util.function.Predicate;

/**
 * Roots that are live only while their owner is, as the statics and constants of classes are while their loader is. A
 * minor collection treats them as strong roots; a full collection decides whether they are still reachable.
 */
public interface UnloadableRoots extends RootSource {
    /** The object that keeps these roots alive. {@link #visitRoots} visits it too. */
    int getOwner();

    /** Whether these roots are live even if the owner is not, given which shapes have live objects. */
    boolean isInUse(Predicate<Shape> hasLiveObjects);

    /** Called once, during the collection that found these roots unreachable. They are never visited again. */
    void unload();
}
