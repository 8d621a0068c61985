package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** By default {@code compare} counts under {@code inline}, and reports what {@code switch} would. */
class DefaultDispatchTest {
    @Test
    void reportEqualsThatOfSwitch() {
        String program = "../samples/Animals.java";
        String threshold = "-XX:CompileThreshold=20";

        CommandResult derived =
                CommandResult.of("compare", "--no-time", "--format=json", "--opt=full", threshold, program);
        CommandResult measured = CommandResult.of(
                "compare", "--no-time", "--format=json", "--opt=full", "--dispatch=switch", threshold, program);

        assertThat(derived.status()).isZero();
        assertThat(derived.out()).isEqualTo(measured.out());
    }
}
