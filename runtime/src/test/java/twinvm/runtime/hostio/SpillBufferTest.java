package twinvm.runtime.hostio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillBufferTest {
    /** The lengths are around multiples of the block size. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65_535, 65_536, 65_537, 200_000})
    void everyStreamReturnsTheWrittenBytes(int length) throws IOException {
        byte[] expected = new byte[length];
        new Random(length).nextBytes(expected);
        try (SpillBuffer buffer = new SpillBuffer()) {
            buffer.write(expected);

            assertThat(buffer.getLength()).isEqualTo(length);
            assertThat(buffer.openInputStream().readAllBytes()).isEqualTo(expected);
            assertThat(buffer.openInputStream().readAllBytes()).isEqualTo(expected);
        }
    }

    @Test
    void varintsAreUnsignedLeb128() throws IOException {
        try (SpillBuffer buffer = new SpillBuffer()) {
            Varints.write(buffer, 127);
            Varints.write(buffer, 128);
            Varints.write(buffer, Long.MAX_VALUE);

            assertThat(buffer.openInputStream().readAllBytes())
                    .startsWith(0x7F, 0x80, 0x01)
                    .hasSize(12);
            InputStream in = buffer.openInputStream();
            assertThat(new long[] {Varints.read(in), Varints.read(in), Varints.read(in), Varints.read(in)})
                    .containsExactly(127, 128, Long.MAX_VALUE, Varints.END);
        }
    }
}
