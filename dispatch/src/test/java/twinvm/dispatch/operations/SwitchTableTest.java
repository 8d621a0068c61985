package twinvm.dispatch.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SwitchTableTest {
    private static final int[] ADDRESSES = {10, 20, 30, 99};

    @Test
    void indexesConsecutiveKeysWithoutOverflow() {
        SwitchTable table = new SwitchTable(new int[] {-1, 0, 1}, ADDRESSES);

        assertThat(IntStream.of(Integer.MIN_VALUE, -2, -1, 0, 1, 2, Integer.MAX_VALUE)
                        .map(table::findAddress))
                .containsExactly(99, 99, 10, 20, 30, 99, 99);
    }

    @Test
    void searchesSparseKeys() {
        SwitchTable table = new SwitchTable(new int[] {Integer.MIN_VALUE, 5, Integer.MAX_VALUE}, ADDRESSES);

        assertThat(IntStream.of(Integer.MIN_VALUE, 4, 5, 6, Integer.MAX_VALUE).map(table::findAddress))
                .containsExactly(10, 99, 20, 99, 30);
    }

    @Test
    void findsEveryKeyAndGapForEachLength() {
        for (int length = 1; length <= 20; length++) {
            int[] keys = IntStream.range(0, length).map(index -> 3 * index).toArray();
            SwitchTable table =
                    new SwitchTable(keys, IntStream.rangeClosed(0, length).toArray());
            for (int key = -1; key <= 3 * length + 1; key++) {
                assertThat(table.findAddress(key)).isEqualTo(key % 3 == 0 ? key / 3 : length);
            }
        }
    }

    @Test
    void selectsDefaultOfEmptySwitch() {
        assertThat(new SwitchTable(new int[0], new int[] {99}).findAddress(0)).isEqualTo(99);
    }
}
