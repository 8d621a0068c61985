package twinvm.benchmarks.suite;

/** Validates a benchmark's result, so that a VM that skips or miscomputes work fails. */
public final class Checksum {
    private Checksum() {}

    /** Returns {@code actual}, if it is the value that HotSpot computes. */
    public static long expect(long expected, long actual) {
        if (actual != expected) {
            throw new AssertionError("expected checksum " + expected + " but computed " + actual);
        }
        return actual;
    }
}
