package twinvm.runtime.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static twinvm.runtime.heap.TestHeap.DISCOVERED;
import static twinvm.runtime.heap.TestHeap.LEFT;
import static twinvm.runtime.heap.TestHeap.MB;
import static twinvm.runtime.heap.TestHeap.NODE;
import static twinvm.runtime.heap.TestHeap.REFERENT;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract of {@link Collector}, checked for each registered collector. */
@ParameterizedClass
@MethodSource("twinvm.runtime.management.options.CollectorRegistry#getNames")
class HeapTest {
    private final String flags;
    private final TestHeap test;
    private final Heap heap;

    HeapTest(String collector) {
        flags = "--heap=" + collector + " -Xms2m -Xmx8m -XX:+VerifyAfterGC";
        test = new TestHeap(flags);
        heap = test.heap;
    }

    private List<Integer> takePendingReferences() {
        List<Integer> references = new ArrayList<>();
        for (int ref = heap.takePendingReferences(); ref != 0; ref = test.getField(ref, DISCOVERED)) {
            references.add(ref);
        }
        return references;
    }

    private void fillHeap() {
        for (int node; (node = test.runWithRetry(() -> heap.allocateArray(TestHeap.OBJECTS, 1000))) != 0; ) {
            test.setField(node, ObjectLayout.ARRAY_HEADER, test.roots[63]);
            test.roots[63] = node;
        }
    }

    @Test
    void countsObjectsAndBytesExactly() {
        for (int i = 0; i < 200_000; i++) {
            test.allocate(NODE);
        }
        test.allocateBytes(5);
        assertThat(test.reports).isNotEmpty();
        assertThat(heap.getAllocatedObjectCount()).isEqualTo(200_001);
        assertThat(heap.getAllocatedBytes()).isEqualTo(200_001 * 20);
    }

    @Test
    void hashAndLockSurviveCollections() {
        test.allocateBytes(100);
        test.roots[0] = test.allocate(NODE);
        heap.getMemory()[test.roots[0] + ObjectLayout.MARK] |= ObjectLayout.LOCKED;
        int hash = heap.getIdentityHash(test.roots[0]);
        test.allocateUntilCollection();
        heap.collectFull();
        assertThat(heap.getIdentityHash(test.roots[0])).isEqualTo(hash).isPositive();
        assertThat(test.getField(test.roots[0], ObjectLayout.MARK) & ObjectLayout.LOCKED)
                .isEqualTo(ObjectLayout.LOCKED);
    }

    @Test
    void retriedInstructionMayAllocateUpToTheHeapLimit() {
        assertThat(test.runWithRetry(() -> allocateNodes(5 * MB / 20))).isNotZero();
        assertThat(test.runWithRetry(() -> allocateNodes(9 * MB / 20))).isZero();
        assertThat(test.allocateBytes(Integer.MAX_VALUE - 2)).isZero();
        assertThat(test.allocate(NODE)).isNotZero();
    }

    private int allocateNodes(int count) {
        for (int i = 1; i < count; i++) {
            heap.allocate(NODE);
        }
        return heap.allocate(NODE);
    }

    @Test
    void reserveSatisfiesAllocationInAFullHeap() {
        fillHeap();
        heap.setReserveEnabled(true);
        test.roots[0] = heap.allocateArray(TestHeap.BYTES, 30_000);
        heap.setReserveEnabled(false);
        heap.collectFull();
        assertThat(test.allocateBytes(30_000)).isZero();
        test.roots[63] = 0;
        assertThat(test.allocateBytes(MB)).isNotZero();
    }

    @Test
    void bootObjectsCountAgainstNoLimit() {
        heap.startBoot();
        test.roots[0] = test.allocateBytes(9 * MB);
        test.roots[1] = test.allocate(NODE);
        heap.finishBoot();
        assertThat(test.reports).isEmpty();
        assertThat(heap.getUsage().used()).isZero();
        int child = test.allocateBytes(4 * MB);
        test.setField(test.roots[1], LEFT, child);
        test.allocateUntilCollection();
        heap.collectFull();
        assertThat(test.getSpaceOfRoot(1)).isEqualTo(SpaceDescriptor.BOOT);
        assertThat(heap.getUsage().used()).isEqualTo(4L * MB + 12);
    }

    @Test
    void weakReferenceIsClearedOnceItsReferentIsUnreachable() {
        test.roots[0] = test.allocate(NODE);
        test.roots[1] = test.allocateReferrer(TestHeap.WEAK, 0);
        test.allocateUntilCollection();
        assertThat(test.getField(test.roots[1], REFERENT)).isEqualTo(test.roots[0]);
        test.roots[0] = 0;
        test.allocateUntilCollection();
        assertThat(test.getField(test.roots[1], REFERENT)).isZero();
        heap.collectFull();
        assertThat(takePendingReferences()).containsExactly(test.roots[1]);
    }

    @Test
    void softReferenceIsClearedBeforeOutOfMemory() {
        test.roots[0] = test.allocateBytes(4 * MB);
        test.roots[0] = test.allocateReferrer(TestHeap.SOFT, 0);
        heap.collectFull();
        assertThat(test.getField(test.roots[0], REFERENT)).isNotZero();
        fillHeap();
        assertThat(test.getField(test.roots[0], REFERENT)).isZero();
        assertThat(takePendingReferences()).containsExactly(test.roots[0]);
    }

    @Test
    void finalizationFollowsWeakAndPrecedesPhantomProcessing() {
        test.roots[0] = test.allocate(NODE);
        test.roots[0] = test.allocateReferrer(test.finalizable, 0);
        heap.registerFinalizer(test.roots[0]);
        test.roots[1] = test.allocateReferrer(TestHeap.WEAK, 0);
        test.roots[2] = test.allocateReferrer(TestHeap.PHANTOM, 0);
        test.allocateUntilCollection();
        assertThat(heap.getPendingFinalizerCount()).isZero();
        test.roots[0] = 0;
        test.allocateUntilCollection();
        heap.collectFull();
        assertThat(takePendingReferences()).containsExactly(test.roots[1]);
        assertThat(heap.getShape(test.getField(heap.takeFinalizable(), LEFT))).isSameAs(NODE);
        heap.collectFull();
        assertThat(takePendingReferences()).containsExactly(test.roots[2]);
        assertThat(heap.getPendingFinalizerCount()).isZero();
    }

    @Test
    void weakRootsAreUpdatedOrCleared() {
        Root dead = new Root(test.allocate(NODE));
        test.roots[0] = test.allocate(NODE);
        Root live = new Root(test.roots[0]);
        heap.addWeakRoots(visitor -> List.of(dead, live).forEach(visitor::visit));
        heap.collectFull();
        assertThat(dead.ref).isZero();
        assertThat(live.ref).isEqualTo(test.roots[0]);
    }

    @Test
    void stressCollectsAtEveryAllocation() {
        TestHeap stressed = new TestHeap(flags + " -XX:+ScavengeALot");
        for (int i = 0; i < 60; i++) {
            stressed.allocate(NODE);
        }
        assertThat(stressed.reports).hasSize(60);
    }

    @Test
    void pathLeadsFromARootToAnObject() {
        int garbage = test.allocate(NODE);
        int target = test.allocate(NODE);
        test.roots[0] = target;
        test.roots[0] = test.allocateReferrer(NODE, 0);
        test.roots[1] = garbage;
        test.roots[1] = test.allocateReferrer(TestHeap.WEAK, 1);
        RootPaths paths = new RootPaths(heap);
        List<RootPaths.Path> found = new ArrayList<>();
        paths.forEachPath(ref -> ref == target || ref == garbage, (path, _) -> found.add(path));
        assertThat(found)
                .containsExactly(new RootPaths.Path("the test", List.of(new RootPaths.Link(test.roots[0], LEFT))));
        assertThat(paths.isReachable(garbage)).isFalse();
    }

    @Test
    void everyObjectLiesInADescribedSpace() {
        test.roots[0] = test.allocate(NODE);
        test.allocateUntilCollection();
        assertThat(heap.getSpaces())
                .endsWith(SpaceDescriptor.BOOT)
                .extracting(SpaceDescriptor::id)
                .doesNotHaveDuplicates();
        SpaceUsage usage = heap.getUsage().getSpaceUsage(test.getSpaceOfRoot(0));
        assertThat(ObjectLayout.toBytes(test.roots[0] - usage.address())).isBetween(0L, usage.capacity() - 1);
    }

    @Test
    void verifierReportsInvalidReference() {
        int node = test.allocate(NODE);
        test.setField(node, LEFT, node + 1);
        assertThatThrownBy(heap::verify).hasMessageContaining("word 2 of the Node at " + node);
    }
}
