package twinvm.guest.lang;

import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.perf.PerfCounter}. Only HotSpot's monitoring tools read these, so nothing is counted.
 */
final class PerfCounterSubstitution {
    private PerfCounterSubstitution() {}

    @Substitute("<clinit>")
    static void initialize() {}

    @Substitute
    static PerfCounterSubstitution newPerfCounter(String name) {
        return (PerfCounterSubstitution) JdkAliases.Unsafe.getUnsafe().allocateInstance(PerfCounterSubstitution.class);
    }

    @Substitute
    long get() {
        return 0;
    }

    @Substitute
    void set(long value) {}

    @Substitute
    void add(long amount) {}

    @Substitute
    void addElapsedTimeFrom(long start) {}
}
