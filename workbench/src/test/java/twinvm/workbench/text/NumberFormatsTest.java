package twinvm.workbench.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatsTest {
    @ParameterizedTest
    @CsvSource({"1234567, 1.23 ms", "12345678, 12.3 ms", "123456789, 123 ms", "1234567890, 1.23 s"})
    void durationHasThreeSignificantDigits(double nanos, String expected) {
        assertThat(NumberFormats.formatDuration(nanos)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"12, 5, -58.3%", "4, 5, +25.0%", "0, 5, ''", "100000, 100001, ''"})
    void changeIsSignedOrEmpty(double base, double value, String expected) {
        assertThat(NumberFormats.formatChange(base, value)).isEqualTo(expected);
    }
}
