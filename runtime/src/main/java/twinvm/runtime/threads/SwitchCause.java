package twinvm.runtime.threads;

/** Why the scheduler stopped running a thread. The constants after {@link #TERMINATED} are those of {@link WaitReason}. */
public enum SwitchCause {
    PREEMPTED,
    YIELDED,
    TERMINATED,
    MONITOR,
    NOTIFICATION,
    SLEEP,
    PERMIT,
    CLASS,
    INPUT,
    VM;

    /** Returns the cause for {@code thread}, whose time slice has just ended. */
    static SwitchCause of(GuestThread thread) {
        if (!thread.hasFrames) {
            return TERMINATED;
        }
        return switch (thread.waitReason) {
            case NONE -> thread.switchCause == YIELDED ? YIELDED : PREEMPTED;
            case MONITOR -> MONITOR;
            case NOTIFICATION -> NOTIFICATION;
            case SLEEP -> SLEEP;
            case PERMIT -> PERMIT;
            case CLASS -> CLASS;
            case INPUT -> INPUT;
            case VM -> VM;
        };
    }
}
