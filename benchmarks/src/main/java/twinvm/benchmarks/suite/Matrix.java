package twinvm.benchmarks.suite;

/** Multiplies two matrices: floating-point arithmetic on nested arrays. */
public final class Matrix {
    private static final int SIZE = 90;

    private Matrix() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        double[][] product = multiply(filled(3), filled(7));
        double weighted = 0;
        for (int row = 0; row < SIZE; row++) {
            weighted += product[row][row * 7 % SIZE] * (row + 1);
        }
        return Checksum.expect(4_669_895_673_005_964_708L, Double.doubleToLongBits(weighted));
    }

    private static double[][] filled(int step) {
        double[][] matrix = new double[SIZE][SIZE];
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                matrix[row][column] = 1.0 / (1 + (row * step + column) % 17);
            }
        }
        return matrix;
    }

    private static double[][] multiply(double[][] left, double[][] right) {
        double[][] product = new double[SIZE][SIZE];
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                double sum = 0;
                for (int k = 0; k < SIZE; k++) {
                    sum += left[row][k] * right[k][column];
                }
                product[row][column] = sum;
            }
        }
        return product;
    }
}
