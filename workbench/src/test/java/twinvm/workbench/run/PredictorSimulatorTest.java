package twinvm.workbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictorSimulatorTest {
    /**
     * Each character is an opcode. The history predictor misses the first 8 dispatches, whose histories are incomplete,
     * and then each full history once, unless its successor varies.
     */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            empty sequence                    | a          |  0 |   0 |  0 |  0
            one opcode                        | a          | 20 |   1 |  2 |  9
            distinct opcodes                  | abc        | 10 |  30 |  4 | 11
            # After the first iteration, each a predicts the successor of the other a.
            an opcode with two successors     | abac       | 10 |  40 | 23 | 12
            # Eight a's are always followed by b.
            a run as long as the history      | aaaaaaaab  | 10 |  20 | 22 | 17
            # Eight a's are followed by a and by b in turn: 17 new histories, and 19 changes of successor.
            a run longer than the history     | aaaaaaaaab | 10 |  20 | 22 | 36
            the highest opcode                | \u00ff\u0080 | 10 |  20 |  3 | 10
            """)
    void countsMispredictions(
            String name, String loopBody, int iterations, long switchBtb, long threadedBtb, long history) {
        PredictorSimulator simulator = new PredictorSimulator();

        loopBody.repeat(iterations).chars().forEach(simulator::recordDispatch);

        assertThat(simulator.getMispredictions().values()).containsExactly(switchBtb, threadedBtb, history);
    }
}
