package twinvm.guest.io;

import org.jspecify.annotations.Nullable;

/** Random seeds from the host. */
public final class Entropy {
    /** The thread that is constructing a generator whose seed is never used. */
    private static @Nullable Thread suppressedThread;

    private Entropy() {}

    /**
     * While set, the current thread gets 0 as its seed. A comparison reports every use of entropy, so the library must
     * request none needlessly.
     */
    public static void setSuppressed(boolean isSuppressed) {
        suppressedThread = isSuppressed ? Thread.currentThread() : null;
    }

    /** Replaces a call of the generator that a class shares among its unseeded instances. */
    static long generateSharedSeed(Object sharedGenerator, long step) {
        return generateSeed();
    }

    public static long generateSeed() {
        return suppressedThread == Thread.currentThread() ? 0 : HostCalls.generateSeed();
    }
}
