package twinvm.benchmarks.workloads;

import org.apache.commons.math3.complex.Complex;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import twinvm.benchmarks.suite.Checksum;
import twinvm.benchmarks.suite.XorshiftRandom;

/** Commons Math solves a linear system, finds eigenvalues and runs a Fourier transform. */
public final class Algebra {
    private static final int SIZE = 40;

    private Algebra() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        double[] signal = new double[2_048];
        RealMatrix matrix = MatrixUtils.createRealMatrix(SIZE, SIZE);
        for (int i = 0; i < signal.length; i++) {
            signal[i] = generator.nextInt(2_000) / 1_000.0 - 1;
            matrix.setEntry(i / SIZE % SIZE, i % SIZE, signal[i]);
        }
        double trace = new LUDecomposition(matrix).getSolver().getInverse().getTrace();
        double eigenvalue = new EigenDecomposition(matrix.multiply(matrix.transpose())).getRealEigenvalue(0);
        Complex[] spectrum =
                new FastFourierTransformer(DftNormalization.STANDARD).transform(signal, TransformType.FORWARD);
        return Checksum.expect(
                4_634_763_432_945_142_351L, Double.doubleToLongBits(trace + eigenvalue + spectrum[17].abs()));
    }
}
