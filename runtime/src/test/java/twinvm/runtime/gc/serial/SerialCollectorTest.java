package twinvm.runtime.gc.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static twinvm.runtime.heap.TestHeap.LEFT;
import static twinvm.runtime.heap.TestHeap.MB;
import static twinvm.runtime.heap.TestHeap.NODE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.TestHeap;

class SerialCollectorTest {
    /** Eden 8 MB, survivors 1 MB each, old 10 MB. */
    private static final String FIXED_HEAP_FLAGS = "-Xms20m -Xmx20m -Xmn10m -XX:+VerifyAfterGC";

    private final TestHeap test = new TestHeap(FIXED_HEAP_FLAGS);

    private static List<PromotionReason> recordPromotions(TestHeap test) {
        List<PromotionReason> reasons = new ArrayList<>();
        test.heap.setObjectObserver(new ObjectObserver() {
            @Override
            public void onPromote(int from, int to, PromotionReason reason) {
                reasons.add(reason);
            }
        });
        return reasons;
    }

    @Test
    void promotionComesInTheSixteenthMinorCollection() {
        List<PromotionReason> reasons = recordPromotions(test);
        test.roots[0] = test.allocate(NODE);
        for (int age = 1; age <= 15; age++) {
            test.allocateUntilCollection();
            assertThat(test.getSpaceOfRoot(0))
                    .isEqualTo(age % 2 == 1 ? SerialSpaces.SURVIVOR_1 : SerialSpaces.SURVIVOR_0);
            assertThat(ObjectLayout.getAge(test.heap.getMemory(), test.roots[0]))
                    .isEqualTo(age);
        }
        test.allocateUntilCollection();
        assertThat(test.getSpaceOfRoot(0)).isEqualTo(SerialSpaces.OLD);
        assertThat(reasons).containsExactly(PromotionReason.AGE);
    }

    @Test
    void thresholdFallsToTheAgeAtWhichSurvivorsPassHalfASpace() {
        test.roots[0] = test.allocateBytes(300 << 10);
        test.allocateUntilCollection();
        assertThat(test.getLastReport().tenuring().threshold()).isEqualTo(15);
        test.roots[1] = test.allocateBytes(300 << 10);
        test.allocateUntilCollection();
        assertThat(test.getLastReport().tenuring().threshold()).isEqualTo(2);
        test.allocateUntilCollection();
        assertThat(test.getSpaceOfRoot(0)).isEqualTo(SerialSpaces.OLD);
        assertThat(test.getSpaceOfRoot(1)).isEqualTo(SerialSpaces.SURVIVOR_1);
    }

    @Test
    void survivorOverflowPromotesImmediately() {
        List<PromotionReason> reasons = recordPromotions(test);
        test.roots[0] = test.allocateBytes(2 * MB);
        test.allocateUntilCollection();
        assertThat(reasons).containsExactly(PromotionReason.SURVIVOR_OVERFLOW);
    }

    @Test
    void explicitCollectionPromotesRegardlessOfAge() {
        List<PromotionReason> reasons = recordPromotions(test);
        test.roots[0] = test.allocate(NODE);
        test.heap.collectFull();
        assertThat(reasons).containsExactly(PromotionReason.FULL_COLLECTION);
        assertThat(test.heap.getUsage().used()).isEqualTo(ObjectLayout.toBytes(NODE.getInstanceWords()));
    }

    @Test
    void arrayLargerThanEdenIsAllocatedOldWithoutACollection() {
        assertThat(test.heap.getSpace(test.allocateBytes(9 * MB))).isEqualTo(SerialSpaces.OLD);
        assertThat(test.reports).isEmpty();
    }

    @Test
    void pretenuringAppliesFromItsThreshold() {
        TestHeap pretenuring = new TestHeap(FIXED_HEAP_FLAGS + " -XX:PretenureSizeThreshold=1000");
        assertThat(pretenuring.heap.getSpace(pretenuring.allocateBytes(984))).isEqualTo(SerialSpaces.EDEN);
        assertThat(pretenuring.heap.getSpace(pretenuring.allocateBytes(988))).isEqualTo(SerialSpaces.OLD);
    }

    @Test
    void fullCollectionReplacesAMinorOneWhosePromotionsMayNotFit() {
        for (int i = 0; i < 3; i++) {
            test.roots[i] = test.allocateBytes(2 * MB);
        }
        test.allocateUntilCollection();
        assertThat(test.getLastReport().isMinor()).isTrue();
        test.allocateUntilCollection();
        assertThat(test.reports).hasSize(2);
        assertThat(test.getLastReport().isMinor()).isFalse();
        assertThat(test.getLastReport().before().getSpaceUsage(SerialSpaces.OLD).used())
                .isLessThan(7L * MB);
    }

    @Test
    void failedPromotionLeadsToAFullCollectionThatLeavesTheExcessYoung() {
        test.roots[0] = test.allocateBytes(9 * MB);
        for (int i = 1; i <= 3; i++) {
            test.roots[i] = test.allocateBytes(2 * MB);
        }
        test.allocateUntilCollection();
        assertThat(test.reports.get(0).tenuring().promotionFailed()).isTrue();
        assertThat(test.reports.get(0).after().getSpaceUsage(SerialSpaces.OLD).used())
                .isLessThan(10L * MB);
        assertThat(test.reports.get(1).isMinor()).isFalse();
        assertThat(test.getSpaceOfRoot(3)).isEqualTo(SerialSpaces.EDEN);
        assertThat(test.heap.getUsage().spaces()).allMatch(space -> space.used() <= space.capacity());
    }

    @Test
    void heapGrowsToItsLimitAndShrinksBack() {
        TestHeap growing = new TestHeap("-Xms4m -Xmx32m -XX:+VerifyAfterGC");
        long initial = growing.heap.getUsage().capacity();
        int count = 0;
        for (int array; (array = growing.allocateBytes(MB / 2)) != 0; ) {
            growing.roots[count++] = array;
        }
        // HotSpot holds 51 to 58 of these arrays, depending on when the young generation can follow the old one.
        assertThat(growing.heap.getUsage().getSpaceUsage(SerialSpaces.OLD).capacity())
                .isEqualTo(
                        growing.heap.getUsage().getSpaceUsage(SerialSpaces.OLD).maximum());
        assertThat(count).isBetween(51, 60);
        Arrays.fill(growing.roots, 0);
        for (int i = 0; i < 4; i++) {
            growing.heap.collectFull();
        }
        assertThat(growing.heap.getUsage().capacity()).isBetween(initial, initial + GenerationSizes.ALIGNMENT);
    }

    @Test
    void thresholdOfSixteenNeverPromotesByAge() {
        TestHeap untenured = new TestHeap(FIXED_HEAP_FLAGS + " -XX:+NeverTenure");
        untenured.roots[0] = untenured.allocateBytes(700 << 10);
        int hash = untenured.heap.getIdentityHash(untenured.roots[0]);
        for (int i = 0; i < 20; i++) {
            untenured.allocateUntilCollection();
        }
        assertThat(untenured.getSpaceOfRoot(0)).isEqualTo(SerialSpaces.SURVIVOR_0);
        assertThat(untenured.heap.getIdentityHash(untenured.roots[0])).isEqualTo(hash);
    }

    @Test
    void observerFollowsObjectsWhenAMinorCollectionResizesTheYoungGeneration() {
        TestHeap growing = new TestHeap("-Xms4m -Xmx64m -XX:+AlwaysTenure -XX:+VerifyAfterGC");
        Map<Integer, Integer> moves = new HashMap<>();
        growing.heap.setObjectObserver(new ObjectObserver() {
            @Override
            public void onMove(int from, int to, SpaceDescriptor space) {
                moves.put(from, to);
            }

            @Override
            public void onPromote(int from, int to, PromotionReason reason) {
                moves.put(from, to);
            }
        });
        for (int count = 1; count <= 20; count++) {
            growing.roots[count - 1] = growing.allocateBytes(MB / 2);
            int[] before = Arrays.copyOf(growing.roots, count);
            moves.clear();
            growing.allocateUntilCollection();
            assertThat(Arrays.copyOf(growing.roots, count))
                    .isEqualTo(Arrays.stream(before)
                            .map(ref -> moves.getOrDefault(ref, ref))
                            .toArray());
        }
        assertThat(growing.reports).allMatch(CollectionReport::isMinor);
        assertThat(growing.heap.getUsage().getSpaceUsage(SerialSpaces.EDEN).capacity())
                .isGreaterThan(3L * MB);
    }

    @Test
    void almostFullHeapFillsWithFewCollections() {
        for (int index = 0, array; (array = test.allocateBytes(MB)) != 0; index++) {
            test.roots[index] = array;
        }
        test.reports.clear();
        for (int node; (node = test.allocate(NODE)) != 0; ) {
            test.setField(node, LEFT, test.roots[63]);
            test.roots[63] = node;
        }
        assertThat(test.reports).hasSizeLessThanOrEqualTo(4);
    }

    @Test
    void hostMemoryIsCommittedOnDemand() {
        TestHeap large = new TestHeap("-Xms4m -Xmx4g");
        for (int i = 0; i < 20; i++) {
            large.allocateUntilCollection();
        }
        assertThat(ObjectLayout.toBytes(large.heap.getMemory().length)).isLessThan(8L * MB);
    }

    @Test
    void minorCollectionSkipsCleanCards() {
        TestHeap unverified = new TestHeap("-Xms20m -Xmx20m");
        unverified.roots[0] = unverified.runWithRetry(() -> unverified.heap.allocateArray(TestHeap.OBJECTS, 100_000));
        unverified.heap.collectFull();
        int young = unverified.allocate(NODE);
        unverified.setField(unverified.roots[0], 50_000, young);
        unverified.heap.getMemory()[unverified.roots[0] + 90_000] = young;
        unverified.allocateUntilCollection();
        assertThat(unverified.heap.getSpace(unverified.getField(unverified.roots[0], 50_000)))
                .isEqualTo(SerialSpaces.SURVIVOR_1);
        assertThat(unverified.getField(unverified.roots[0], 90_000))
                .as("stored without the barrier")
                .isEqualTo(young);
    }

    @Test
    void listOfTenMillionNodesIsCollectedWithoutRecursion() {
        TestHeap large = new TestHeap("-Xms300m -Xmx300m -Xmn30m");
        for (int i = 0; i < 10_000_000; i++) {
            large.roots[0] = large.allocateReferrer(NODE, 0);
        }
        large.heap.collectFull();
        int length = 0;
        for (int node = large.roots[0]; node != 0; node = large.getField(node, LEFT)) {
            length++;
        }
        assertThat(length).isEqualTo(10_000_000);
    }
}
