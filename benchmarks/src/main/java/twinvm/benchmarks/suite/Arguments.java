package twinvm.benchmarks.suite;

/** Passes many arguments in changing order, which suits a stack: pushed arguments become the callee's locals where they lie, while Dalvik first lines them up in a register range and then copies that. */
public final class Arguments {
    private Arguments() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        long sum = 0;
        for (int i = 0; i < 800; i++) {
            sum += shuffle(8, sum, i, 1, 2, 3, 4, 5, 6);
        }
        return Checksum.expect(-4_007L, sum);
    }

    private static long shuffle(int depth, long wide, int a, int b, int c, int d, int e, int f, int g) {
        if (depth == 0) {
            return wide + a - c + g;
        }
        long first = shuffle(depth - 1, wide, g, a, b, c, d, e, f);
        return shuffle(depth - 1, first, b, a, d, c, f, g, e);
    }
}
