package twinvm.benchmarks.suite;

/** The doubly recursive Fibonacci function: little but calls and returns. */
public final class Fibonacci {
    private Fibonacci() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        return Checksum.expect(196_418L, fibonacci(27));
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
