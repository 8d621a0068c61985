package twinvm.runtime.gc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkBitmapTest {
    private static final int HEAP_WORDS = 4096;

    @Test
    void queriesMatchABitSetAcrossBlockBoundaries() {
        Random random = new Random(1);
        MarkBitmap marks = new MarkBitmap(HEAP_WORDS);
        BitSet expected = new BitSet();
        for (int ref = 64; ref < HEAP_WORDS - 200; ref += random.nextInt(3) * 31) {
            int words = random.nextBoolean() ? 64 : 2 + random.nextInt(150);
            marks.mark(ref, words);
            expected.set(ref, ref + words);
            ref += words;
        }

        assertThat(marks.getLiveWords()).isEqualTo(expected.cardinality());
        for (int address = 0; address < HEAP_WORDS; address++) {
            int nextLive = expected.nextSetBit(address);
            assertThat(marks.isLive(address)).isEqualTo(expected.get(address));
            assertThat(marks.findNextLive(address, HEAP_WORDS)).isEqualTo(nextLive < 0 ? HEAP_WORDS : nextLive);
            assertThat(marks.findNextDead(address, HEAP_WORDS)).isEqualTo(expected.nextClearBit(address));
            assertThat(marks.countLiveWordsBefore(address))
                    .isEqualTo(expected.get(address & -64, address).cardinality());
        }
    }
}
