package twinvm.benchmarks.suite;

/** Sums the primes below a limit: short loops over one array. */
public final class Sieve {
    private static final int LIMIT = 250_000;

    private Sieve() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        boolean[] composite = new boolean[LIMIT];
        long sum = 0;
        for (int candidate = 2; candidate < LIMIT; candidate++) {
            if (!composite[candidate]) {
                sum += candidate;
                for (int multiple = 2 * candidate; multiple < LIMIT; multiple += candidate) {
                    composite[multiple] = true;
                }
            }
        }
        return Checksum.expect(2_623_031_151L, sum);
    }
}
