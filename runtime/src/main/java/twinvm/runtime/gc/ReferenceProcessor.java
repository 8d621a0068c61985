package twinvm.runtime.gc;

import java.util.Objects;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.RootSet;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.heap.SoftReferencePolicy;

/**
 * Collects the reference objects that one traversal discovers, and processes them once strong reachability is known.
 */
public final class ReferenceProcessor {
    private final IntStack weak = new IntStack();
    private final IntStack phantom = new IntStack();
    private final int[] memory;
    private final SoftReferencePolicy softReferencePolicy;

    public ReferenceProcessor(int[] memory, SoftReferencePolicy softReferencePolicy) {
        this.memory = memory;
        this.softReferencePolicy = softReferencePolicy;
    }

    /**
     * Defers {@code reference} to {@link #process}, or returns false if its referent must be traced as a strong field.
     */
    public boolean discover(int reference, Shape.ReferenceFields fields) {
        if (fields.strength() == Shape.Strength.SOFT && !softReferencePolicy.shouldClear(memory, reference)) {
            return false;
        }
        (fields.strength() == Shape.Strength.PHANTOM ? phantom : weak).push(reference);
        return true;
    }

    /**
     * Processes all that is not strongly reachable, in the order that {@code java.lang.ref} specifies: soft and weak
     * references are cleared before finalization can resurrect their referents, and phantom references after it.
     */
    public void process(HeapStorage storage, RootSet roots, TransitiveClosure closure) {
        RootVisitor weakVisitor = new WeakVisitor(closure);
        clearOrUpdate(weak, storage, roots, closure);
        roots.finalizers.enqueueUnreachable(weakVisitor, closure);
        closure.drain();
        // The resurrected objects may hold further references.
        clearOrUpdate(weak, storage, roots, closure);
        clearOrUpdate(phantom, storage, roots, closure);
        roots.visitWeak(weakVisitor);
    }

    /** Updates a root without keeping its object alive. */
    private record WeakVisitor(TransitiveClosure closure) implements RootVisitor {
        @Override
        public int visit(int ref) {
            return closure.getSurvivorAddress(ref);
        }

        @Override
        public int getOldStart() {
            return closure.getOldStart();
        }
    }

    /**
     * Updates each live referent. A reference whose referent is unreachable is cleared and added to the pending list.
     */
    private static void clearOrUpdate(
            IntStack references, HeapStorage storage, RootSet roots, TransitiveClosure closure) {
        while (!references.isEmpty()) {
            int reference = references.pop();
            Shape.ReferenceFields fields = Objects.requireNonNull(storage.getShape(reference).referenceFields);
            int referent = storage.memory[reference + fields.referentOffset()];
            int survivor = closure.getSurvivorAddress(referent);
            storage.storeReference(reference + fields.referentOffset(), survivor);
            if (referent != 0 && survivor == 0) {
                storage.storeReference(reference + fields.discoveredOffset(), roots.pendingReferences.ref);
                roots.pendingReferences.ref = reference;
            }
        }
    }
}
