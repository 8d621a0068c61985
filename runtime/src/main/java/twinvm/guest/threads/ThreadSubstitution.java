package twinvm.guest.threads;

import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.Thread} with the state that HotSpot keeps for it outside the heap. */
final class ThreadSubstitution {
    private Object @Nullable [] scopedValues;

    /** Whether the thread's {@code ThreadLocalRandom} has been seeded with entropy from the host. */
    boolean hasEntropy;

    @Alias
    long threadLocalRandomSeed;

    static ThreadSubstitution getCurrent() {
        return (ThreadSubstitution) (Object) Thread.currentThread();
    }

    @Alias
    native void exit();

    @Alias
    native @Nullable Object getStackTrace0();

    @Alias
    static native Thread[] getThreads();

    @Substitute
    static Object @Nullable [] scopedValueCache() {
        return getCurrent().scopedValues;
    }

    @Substitute
    static void setScopedValueCache(Object @Nullable [] cache) {
        getCurrent().scopedValues = cache;
    }
}
