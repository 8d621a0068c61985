package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.trap.Trap;

/** Returns to the scheduler. The instruction runs again when its thread next runs. */
public final class Restart extends Trap {
    private static final long serialVersionUID = 1L;

    /** The trap of {@link GuestThread#requireFrames}. */
    public static final Restart FRAMES_REQUIRED = new Restart();

    private final boolean yields;
    private final boolean finishes;
    private final transient @Nullable Runnable action;

    /** The thread keeps its time slice. */
    public Restart() {
        this(false, false, null);
    }

    private Restart(boolean yields, boolean finishes, @Nullable Runnable action) {
        super(null);
        this.yields = yields;
        this.finishes = finishes;
        this.action = action;
    }

    /** Ends the thread's time slice. */
    public static Restart withYield() {
        return new Restart(true, false, null);
    }

    /**
     * Completes a void native by running {@code action} between instructions, where it may move objects. The native
     * does not run again.
     */
    public static Restart withFinalAction(Runnable action) {
        return new Restart(false, true, action);
    }

    /** Runs {@code action} between instructions, where it may move objects, and then the instruction again. */
    public static Restart withAction(Runnable action) {
        return new Restart(false, false, action);
    }

    boolean finishesInstruction() {
        return finishes;
    }

    boolean isYield() {
        return yields;
    }

    @Nullable
    Runnable getAction() {
        return action;
    }
}
