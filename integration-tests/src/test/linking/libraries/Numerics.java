import java.util.Arrays;
import org.apache.commons.math3.analysis.integration.RombergIntegrator;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.apache.commons.math3.util.FastMath;

/** Commons Math, whose results must agree to the last bit. */
public class Numerics {
    public static void main(String[] args) {
        double[][] matrix = {{4, 1, 2}, {1, 3, 0}, {2, 0, 5}};
        System.out.println(Arrays.toString(new EigenDecomposition(MatrixUtils.createRealMatrix(matrix)).getRealEigenvalues()));
        System.out.println(new BrentSolver().solve(100, x -> FastMath.cos(x) - x, 0, 1));
        System.out.println(new RombergIntegrator().integrate(10_000, x -> FastMath.exp(-x * x), 0, 2));
        double[] sample = new GammaDistribution(new MersenneTwister(7), 2.5, 1.5).sample(256);
        DescriptiveStatistics statistics = new DescriptiveStatistics(sample);
        System.out.println(statistics.getPercentile(90) + " " + statistics.getKurtosis());
        System.out.println(new FastFourierTransformer(DftNormalization.UNITARY).transform(sample, TransformType.FORWARD)[5]);
        System.out.println(new BigFraction(Math.PI).pow(3).reciprocal());
    }
}
