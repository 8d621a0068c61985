package twinvm.runtime.threads;

import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.Trap;

/** A call cannot push its callee's frame: the callee is unprepared, or the stack must grow or overflow. */
public final class FrameNeeded extends Trap {
    private static final long serialVersionUID = 1L;

    private final transient GuestMethod callee;
    private final int fp;

    public FrameNeeded(GuestMethod callee, int fp) {
        super(null);
        this.callee = callee;
        this.fp = fp;
    }

    GuestMethod getCallee() {
        return callee;
    }

    int getFp() {
        return fp;
    }
}
