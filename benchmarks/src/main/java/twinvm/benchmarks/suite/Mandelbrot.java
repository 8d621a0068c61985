package twinvm.benchmarks.suite;

/** Counts escape times over a grid: floating-point expressions on locals, where registers gain most. */
public final class Mandelbrot {
    private static final int SIZE = 110;
    private static final int MAX_STEPS = 100;

    private Mandelbrot() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        long steps = 0;
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                steps += escapeTime(2.5 * column / SIZE - 2, 2.0 * row / SIZE - 1);
            }
        }
        return Checksum.expect(435_513L, steps);
    }

    private static int escapeTime(double real, double imaginary) {
        double x = 0;
        double y = 0;
        int steps = 0;
        while (steps < MAX_STEPS && x * x + y * y <= 4) {
            double nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
            steps++;
        }
        return steps;
    }
}
