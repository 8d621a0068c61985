package twinvm.benchmarks.suite;

/** Throws through several frames and their {@code finally} blocks: unwinding and handler search. */
public final class Exceptions {
    private int cleanups;

    private Exceptions() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Exceptions state = new Exceptions();
        long sum = 0;
        for (int value = 0; value < 30_000; value++) {
            try {
                sum += state.descend(value, value % 5);
            } catch (Rejected rejected) {
                sum += rejected.value;
            } catch (ArithmeticException divisionByZero) {
                sum--;
            }
        }
        return Checksum.expect(4_662_335_000L, sum * 31 + state.cleanups);
    }

    private int descend(int value, int depth) throws Rejected {
        try {
            if (depth > 0) {
                return descend(value, depth - 1) + 1;
            }
            if (value % 3 == 1) {
                throw new Rejected(value);
            }
            return 1_000 / (value % 300);
        } finally {
            cleanups++;
        }
    }

    /** Has no stack trace, whose cost would depend on how deep the harness calls {@code run()}. */
    private static final class Rejected extends Exception {
        private static final long serialVersionUID = 1;

        private final int value;

        Rejected(int value) {
            super(null, null, false, false);
            this.value = value;
        }
    }
}
