package twinvm.guest.memory;

import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.Runtime}. */
final class ExplicitGcSubstitution {
    /** On HotSpot the daemon threads then run at once, on other processors. Here they need a time slice. */
    @Substitute
    public void gc() {
        collect();
        Thread.yield();
    }

    private static native void collect();
}
