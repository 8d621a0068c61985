package twinvm.workbench.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EstimateTest {

    @Test
    void meanHasStudentConfidenceInterval() {
        // s = 1, so the standard error is 1/sqrt(3); t(0.975, 2) = 4.3027 in any table.
        Estimate mean = Estimate.ofMean(99, 100, 101);

        assertThat(mean.value()).isEqualTo(100);
        assertThat(mean.getUpperBound()).isCloseTo(100 * Math.exp(4.3027 / Math.sqrt(3) / 100), within(0.001));
        assertThat(mean.getLowerBound() * mean.getUpperBound()).isCloseTo(100 * 100, within(0.001));
    }

    @Test
    void ratioPoolsDegreesOfFreedom() {
        Estimate ratio = Estimate.ofMean(198, 200, 202).divideBy(Estimate.ofMean(99, 100, 101));

        assertThat(ratio.value()).isCloseTo(2, within(1e-12));
        assertThat(ratio.relativeError()).isCloseTo(Math.sqrt(2.0 / 3) / 100, within(1e-12));
        assertThat(ratio.degreesOfFreedom()).isCloseTo(4, within(1e-9));
        assertThat(ratio.isSignificant()).isTrue();
    }

    @Test
    void overlappingSamplesDoNotDifferSignificantly() {
        assertThat(Estimate.ofMean(90, 100, 110)
                        .divideBy(Estimate.ofMean(95, 105, 115))
                        .isSignificant())
                .isFalse();
    }

    @Test
    void exactValuesStayExact() {
        Estimate mean = Estimate.ofGeometricMean(List.of(Estimate.ofExact(2), Estimate.ofExact(8)));

        assertThat(List.of(mean.getLowerBound(), mean.value(), mean.getUpperBound()))
                .allSatisfy(value -> assertThat(value).isCloseTo(4, within(1e-12)));
    }

    @Test
    void geometricMeanHasSmallerErrorThanItsFactors() {
        Estimate part = Estimate.ofMean(9, 10, 11);
        Estimate mean = Estimate.ofGeometricMean(Collections.nCopies(4, part));

        assertThat(mean.relativeError()).isCloseTo(part.relativeError() / 2, within(1e-12));
        assertThat(mean.degreesOfFreedom()).isCloseTo(8, within(1e-9));
    }

    @Test
    void ratioIntervalsHaveNominalCoverage() {
        Random random = new Random(1);
        int experiments = 2_000;
        int covered = 0;
        for (int i = 0; i < experiments; i++) {
            Estimate ratio = sampleForks(random, 150, 0.08).divideBy(sampleForks(random, 100, 0.03));
            covered += ratio.getLowerBound() <= 1.5 && 1.5 <= ratio.getUpperBound() ? 1 : 0;
        }

        assertThat((double) covered / experiments).isCloseTo(Estimate.CONFIDENCE, within(0.02));
    }

    private static Estimate sampleForks(Random random, double mean, double spread) {
        return Estimate.ofMean(IntStream.range(0, 3)
                .mapToDouble(fork -> mean * (1 + spread * random.nextGaussian()))
                .toArray());
    }
}
