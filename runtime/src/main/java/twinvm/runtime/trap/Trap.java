package twinvm.runtime.trap;

import org.jspecify.annotations.Nullable;

/** Abandons the current instruction and returns control to the VM. It is control flow, so it has no host trace. */
public abstract class Trap extends RuntimeException {
    private static final long serialVersionUID = 1L;

    protected Trap(@Nullable String message) {
        super(message, null, false, false);
    }
}
