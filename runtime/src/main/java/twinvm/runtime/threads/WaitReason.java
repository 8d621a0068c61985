package twinvm.runtime.threads;

/** What a thread waits for. */
public enum WaitReason {
    NONE(Thread.State.RUNNABLE),
    MONITOR(Thread.State.BLOCKED),
    NOTIFICATION(Thread.State.WAITING),
    SLEEP(Thread.State.WAITING),
    PERMIT(Thread.State.WAITING),
    /** Another thread is running a static initializer. HotSpot shows this wait and the next as runnable. */
    CLASS(Thread.State.RUNNABLE),
    INPUT(Thread.State.RUNNABLE),
    /** Some part of the VM will wake the thread. */
    VM(Thread.State.WAITING);

    private final Thread.State state;

    WaitReason(Thread.State state) {
        this.state = state;
    }

    /** What {@code Thread.getState} says. */
    Thread.State toThreadState(boolean timed) {
        return timed && state == Thread.State.WAITING ? Thread.State.TIMED_WAITING : state;
    }
}
