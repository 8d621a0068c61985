package twinvm.integration.threads;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;

class InstructionLimitTest {
    private static final long LIMIT = 30_000_007;

    private static final Guest GUEST = Guest.fromSource("""
            class Main {
                static int fibonacci(int n) {
                    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
                }

                public static void main(String[] args) {
                    new Thread(() -> fibonacci(28)).start();
                    for (long sum = 1; sum != 0; ) {
                        for (int i = 0; i < 100_000; i++) sum += i;
                        sum += fibonacci(20);
                    }
                }
            }
            """);

    @ParameterizedTest
    @EnumSource
    void stopsExactlyAtALimitBeyondTheSteppedRange(Dispatch dispatch) {
        Configuration vm =
                dispatch == Dispatch.SUPER ? Configuration.stack() : Configuration.register(Optimisation.FULL);
        Run run = GUEST.createWorkbench().maxInstructions(LIMIT).run(vm.with(dispatch));

        assertThat(run.stop().reason()).isEqualTo(Stop.Reason.INSTRUCTION_LIMIT);
        assertThat(run.total().instructions()).isEqualTo(LIMIT);
    }
}
