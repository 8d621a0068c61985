package twinvm.benchmarks.suite;

/** Repeatable pseudo-random input (xorshift), without the atomic operations of {@link java.util.Random}. */
public final class XorshiftRandom {
    private int state = 0x2545F491;

    /** The next number from 0 up to, but not including, {@code bound}. */
    public int nextInt(int bound) {
        int bits = state;
        bits ^= bits << 13;
        bits ^= bits >>> 17;
        bits ^= bits << 5;
        state = bits;
        return (bits >>> 1) % bound;
    }
}
