package twinvm.runtime.threads;

import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.trap.Trap;

/** Throws a guest exception that already exists. */
public final class GuestThrow extends Trap {
    private static final long serialVersionUID = 1L;

    private final int exception;

    public GuestThrow(int exception) {
        super(null);
        this.exception = FieldOps.requireNonNull(exception);
    }

    public int getException() {
        return exception;
    }
}
