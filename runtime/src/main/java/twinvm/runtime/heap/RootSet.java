package twinvm.runtime.heap;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** Every reference into the heap from outside it. */
public final class RootSet {
    final List<RootSource> strong = new ArrayList<>();
    public final Set<UnloadableRoots> unloadable = new LinkedHashSet<>();
    final List<RootSource> weak = new ArrayList<>();

    public final FinalizerRegistry finalizers = new FinalizerRegistry();

    public SoftReferencePolicy softReferencePolicy = SoftReferencePolicy.KEEP_ALL;

    /** Cleared references that the guest has yet to enqueue, linked through their {@code discovered} fields. */
    public final Root pendingReferences = new Root();

    /** Visits the strong roots that cannot be unloaded. */
    public void visitUnconditional(RootVisitor visitor) {
        visitor.setHolder("the list of pending references");
        visitor.visit(pendingReferences);
        visitor.setHolder("the finalizer's queue");
        finalizers.visitPending(visitor);
        visitEach(strong, visitor);
    }

    public void visitStrong(RootVisitor visitor) {
        visitUnconditional(visitor);
        visitEach(unloadable, visitor);
    }

    public void visitWeak(RootVisitor visitor) {
        finalizers.visitRegistered(visitor);
        visitEach(weak, visitor);
    }

    /** Returns a visitor that moves nothing and passes each root to {@code action} with its holder. */
    static RootVisitor newReadOnlyVisitor(ObjIntConsumer<Object> action) {
        return new RootVisitor() {
            private Object holder = "";

            @Override
            public void setHolder(Object newHolder) {
                holder = newHolder;
            }

            @Override
            public int visit(int ref) {
                action.accept(holder, ref);
                return ref;
            }
        };
    }

    private static void visitEach(Iterable<? extends RootSource> sources, RootVisitor visitor) {
        for (RootSource source : sources) {
            visitor.setHolder("the VM");
            source.visitRoots(visitor);
        }
    }
}
