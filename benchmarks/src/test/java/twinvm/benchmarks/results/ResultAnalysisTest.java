package twinvm.benchmarks.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import twinvm.workbench.timing.Estimate;

class ResultAnalysisTest {
    private final ResultAnalysis analysis = new ResultAnalysis(ResultFixtures.createResults());

    @Test
    void speedIsRelativeToFastestInterpreterPerProgram() {
        ResultAnalysis.Series speed = analysis.computeSpeedOverXint(ResultFixtures.REGISTER);

        assertThat(speed.findEstimate("Loop").orElseThrow().value()).isCloseTo(10.0 / 20, within(1e-9));
        assertThat(speed.findEstimate("Calls").orElseThrow().value()).isCloseTo(20.0 / 80, within(1e-9));
        assertThat(speed.computeMean().orElseThrow().value()).isCloseTo(Math.sqrt(0.125), within(1e-9));
        assertThat(analysis.computeSpeedOverXint(ResultFixtures.OLD_XINT).findEstimate("Loop"))
                .contains(Estimate.ofExact(1));
    }

    @Test
    void speedupIsSignificantOnlyIfIntervalExcludesOne() {
        ResultAnalysis.Series speedup = analysis.computeSpeedup(ResultFixtures.REGISTER);

        assertThat(speedup.findEstimate("Loop").orElseThrow().getLowerBound()).isBetween(1.9, 2.0);
        assertThat(speedup.findEstimate("Calls").orElseThrow().isSignificant()).isFalse();
        assertThat(analysis.computeInstructionRatio(ResultFixtures.REGISTER)
                        .computeMean()
                        .orElseThrow()
                        .value())
                .isCloseTo(0.6, within(1e-9));
    }

    @Test
    void dispatchCostExcludesCollectionTime() {
        TargetResult result = ResultFixtures.createResults()
                .findResult("Loop", ResultFixtures.STACK)
                .orElseThrow();

        assertThat(result.getCollectionShare().orElseThrow()).isCloseTo(0.1, within(1e-9));
        assertThat(result.getNanosPerDispatch().orElseThrow()).isCloseTo(3.6, within(1e-9));
    }

    @Test
    void singleForkHasAssumedError() {
        TargetResult result = TargetResult.newEmpty("Loop", ResultFixtures.STACK)
                .withFork(new ForkSamples(List.of(100.0, 100.0, 100.0), 0, 0), null);

        assertThat(result.estimateNanos().orElseThrow().getUpperBound()).isCloseTo(110.3, within(0.1));
    }

    @Test
    void failedResultHasNoTimeUntilResumed() {
        TargetResult measured = ResultFixtures.createResult("Loop", ResultFixtures.STACK, 40, null);
        BenchmarkRun saved = ResultFixtures.of(measured.withFailure("killed"));
        BenchmarkRun planned = ResultFixtures.of(
                TargetResult.newEmpty("Loop", ResultFixtures.STACK),
                TargetResult.newEmpty("Loop", ResultFixtures.REGISTER));

        assertThat(new ResultAnalysis(saved).getTimes(ResultFixtures.STACK).computeMean())
                .isEmpty();
        assertThat(planned.canResume(saved)).isTrue();
        assertThat(planned.withSavedResults(saved).targetResults()).startsWith(measured);
        assertThat(planned.withSavedResults(saved).countRemainingForks()).isEqualTo(3);
    }

    @Test
    void resumingNeverDropsSavedResults() {
        assertThat(ResultFixtures.of(TargetResult.newEmpty("Loop", ResultFixtures.STACK))
                        .canResume(ResultFixtures.createResults()))
                .isFalse();
    }
}
