package twinvm.runtime.heap;

import twinvm.runtime.trap.Trap;

/**
 * The trap of an allocation that needs a collection. The VM passes it to {@link Heap#satisfyFailedAllocation} and
 * retries the instruction.
 */
public final class AllocationFailure extends Trap {
    private static final long serialVersionUID = 1L;

    private final long requestedWords;

    AllocationFailure(long requestedWords) {
        super(null);
        this.requestedWords = requestedWords;
    }

    /** The size of the object whose allocation failed. */
    public long getRequestedWords() {
        return requestedWords;
    }
}
