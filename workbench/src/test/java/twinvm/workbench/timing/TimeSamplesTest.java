package twinvm.workbench.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TimeSamplesTest {
    private final TimeSamples samples = new TimeSamples();

    @Test
    void threePreciseSamplesSuffice() {
        addMillis(200, 201);
        assertThat(samples.isSufficient()).isFalse();

        addMillis(202);
        assertThat(samples.isSufficient()).isTrue();
    }

    @Test
    void scatteredSamplesNeedMoreRuns() {
        addMillis(100, 130, 110, 120);
        assertThat(samples.isSufficient()).isFalse();

        addMillis(115);
        assertThat(samples.isSufficient()).isTrue();
    }

    @Test
    void twoLongRunsSuffice() {
        addMillis(6000);
        assertThat(samples.isSufficient()).isFalse();

        addMillis(7000);
        assertThat(samples.isSufficient()).isTrue();
    }

    @Test
    void discardedRunRevealsRecompilation() {
        addMillis(100);
        samples.discard();
        addMillis(105, 110, 105);
        assertThat(samples.suggestsRecompilation()).isFalse();

        samples.discard();
        addMillis(200, 201, 202);
        assertThat(samples.suggestsRecompilation()).isTrue();
        assertThat(samples.toList()).hasSize(3);
    }

    private void addMillis(long... times) {
        for (long millis : times) {
            samples.measure(() -> TimeUnit.MILLISECONDS.toNanos(millis));
        }
    }
}
