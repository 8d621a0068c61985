package twinvm.runtime.heap;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The finalizable objects whose {@code finalize} method has not run yet. */
public final class FinalizerRegistry {
    /** Weak roots: objects that were reachable at the last collection. */
    private final RootList<Root> registered = new RootList<>();
    /** Strong roots: unreachable objects that wait for the finalizer thread. */
    private final Deque<Root> pending = new ArrayDeque<>();

    void register(int ref) {
        registered.add(new Root(ref));
    }

    /**
     * Updates the registered objects with {@code weakVisitor}. Those that it finds unreachable move to the pending
     * queue, and are visited with {@code keepAlive}.
     */
    public void enqueueUnreachable(RootVisitor weakVisitor, RootVisitor keepAlive) {
        List<Root> unreachable = registered.visitAndRemoveDead(weakVisitor);
        unreachable.forEach(keepAlive::visit);
        pending.addAll(unreachable);
    }

    int getPendingCount() {
        return pending.size();
    }

    int takePending() {
        return pending.isEmpty() ? 0 : pending.remove().ref;
    }

    void visitRegistered(RootVisitor visitor) {
        registered.visitAndRemoveDead(visitor);
    }

    void visitPending(RootVisitor visitor) {
        pending.forEach(visitor::visit);
    }
}
