package twinvm.runtime.gc.marksweep;

import static org.assertj.core.api.Assertions.assertThat;
import static twinvm.runtime.heap.TestHeap.MB;

import org.junit.jupiter.api.Test;
import twinvm.runtime.heap.TestHeap;

class MarkSweepCollectorTest {
    private static final String SIZES =
            "--heap=dalvik -Ddalvik.vm.heapstartsize=1m -Ddalvik.vm.heapgrowthlimit=8m -Ddalvik.vm.heapsize=16m";

    private static int fillHeap(TestHeap test) {
        int count = 0;
        for (int array; (array = test.allocateBytes(MB / 2 - 12)) != 0; ) {
            test.roots[count++] = array;
        }
        return count;
    }

    @Test
    void growsToTheGrowthLimitOrForALargeHeapToTheHeapSize() {
        assertThat(fillHeap(new TestHeap(SIZES))).isEqualTo(16);
        assertThat(fillHeap(new TestHeap(SIZES + " --large-heap"))).isEqualTo(32);
    }

    @Test
    void objectsDoNotMoveAndFreeChunksAreReused() {
        TestHeap test = new TestHeap(SIZES);
        int garbage = test.allocateBytes(1000);
        int survivor = test.allocate(TestHeap.NODE);
        test.roots[0] = survivor;
        test.heap.collectFull();
        assertThat(test.roots[0]).isEqualTo(survivor);
        assertThat(test.allocateBytes(900)).isEqualTo(garbage);
    }

    @Test
    void fragmentationFailsAnAllocationThatCompactionAllows() {
        TestHeap dalvik = new TestHeap(SIZES);
        TestHeap serial = new TestHeap("-Xmx8m");
        for (TestHeap test : new TestHeap[] {dalvik, serial}) {
            for (int i = fillHeap(test) - 2; i >= 0; i -= 2) {
                test.roots[i] = 0;
            }
        }
        assertThat(serial.allocateBytes(MB)).isNotZero();
        assertThat(dalvik.allocateBytes(MB)).isZero();
        assertThat(dalvik.heap.getUsage().computeFreeBytes()).isEqualTo(4L * MB);
    }
}
