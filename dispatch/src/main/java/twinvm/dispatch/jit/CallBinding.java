package twinvm.dispatch.jit;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;

/**
 * A call whose callee the compiler knows, or speculates on.
 *
 * @param receiverClass for {@link Guard#RECEIVER_CLASS}, the only class that the call has seen
 * @param body the callee's code if it is inlined
 */
record CallBinding(
        JitEntryPoint callee,
        Guard guard,
        @Nullable GuestClass receiverClass,
        @Nullable InlinedBody body) {
    /** What must hold for the call to select {@link #callee}. */
    enum Guard {
        /** Nothing: the call is static. */
        NONE,
        /** The receiver is not null. */
        NON_NULL,
        /** In addition, no class overrides the callee (class hierarchy analysis). */
        NOT_OVERRIDDEN,
        /** In addition, the receiver has {@link #receiverClass} (a monomorphic inline cache). */
        RECEIVER_CLASS
    }

    /**
     * The code of an inlined callee.
     *
     * @param calls by ordinal, the binding of each of its calls, which are all inlined
     * @param size the number of instructions, including those of its callees
     * @param frameSlots the stack that the call would need if nothing were inlined
     * @param hasJumps whether it or one of its callees has a jump target
     */
    record InlinedBody(Region region, @Nullable CallBinding[] calls, int size, int frameSlots, boolean hasJumps) {}

    boolean isSpeculative() {
        return body != null || guard == Guard.NOT_OVERRIDDEN || guard == Guard.RECEIVER_CLASS;
    }
}
