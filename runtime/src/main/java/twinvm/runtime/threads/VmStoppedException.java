package twinvm.runtime.threads;

/** The guest is deadlocked, or {@link Scheduler#stop} was called. */
public final class VmStoppedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean deadlock;
    private final String threadDump;

    VmStoppedException(String reason, boolean deadlock, String threadDump) {
        super(reason, null, false, false);
        this.deadlock = deadlock;
        this.threadDump = threadDump;
    }

    public boolean isDeadlock() {
        return deadlock;
    }

    /** Where each thread was and what it waited for, in the manner of {@code jstack}. */
    public String getThreadDump() {
        return threadDump;
    }
}
