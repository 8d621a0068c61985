package twinvm.runtime.heap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import twinvm.runtime.VmFlags;
import twinvm.runtime.VmOptions;

/** A heap with a few shapes and numbered roots, which retries allocations as the VM does. */
public final class TestHeap {
    public static final int LEFT = 2;
    static final int RIGHT = 3;
    static final int VALUE = 4;

    /** A reference object is laid out like a node, with its referent on the left. */
    static final int REFERENT = LEFT;

    static final int DISCOVERED = RIGHT;

    public static final Shape NODE = Shape.ofInstance(1, "Node", 5, new int[] {LEFT, RIGHT});
    static final Shape BYTES = Shape.ofPrimitiveArray(2, "[B", 0);
    public static final Shape OBJECTS = Shape.ofReferenceArray(3, "[LNode;");
    static final Shape SOFT = newReferenceShape(4, Shape.Strength.SOFT);
    static final Shape WEAK = newReferenceShape(5, Shape.Strength.WEAK);
    static final Shape PHANTOM = newReferenceShape(6, Shape.Strength.PHANTOM);

    public static final int MB = 1 << 20;

    public final Heap heap;
    final Shape finalizable = Shape.ofInstance(7, "Finalizable", 5, new int[] {LEFT, RIGHT});
    public final int[] roots = new int[64];
    public final List<CollectionReport> reports = new ArrayList<>();

    public TestHeap(String flags) {
        VmOptions options = new VmOptions();
        VmFlags.apply(List.of(flags.split(" ")), options);
        heap = options.memory.heap.createHeap();
        finalizable.markFinalizable();
        List.of(NODE, BYTES, OBJECTS, SOFT, WEAK, PHANTOM, finalizable).forEach(heap::registerShape);
        heap.addRoots(visitor -> {
            visitor.setHolder("the test");
            for (int i = 0; i < roots.length; i++) {
                roots[i] = visitor.visit(roots[i]);
            }
        });
        heap.addListener(reports::add);
    }

    private static Shape newReferenceShape(int id, Shape.Strength strength) {
        return Shape.ofReference(id, strength.name(), 5, new int[0], strength, REFERENT, DISCOVERED);
    }

    /** Runs an instruction that allocates, and returns its result, or 0 if memory ran out. */
    public int runWithRetry(IntSupplier instruction) {
        try {
            for (int attempt = 0; ; attempt++) {
                try {
                    return instruction.getAsInt();
                } catch (AllocationFailure failure) {
                    if (!heap.satisfyFailedAllocation(failure, attempt)) {
                        return 0;
                    }
                }
            }
        } finally {
            heap.finishRetry();
        }
    }

    public int allocate(Shape shape) {
        return runWithRetry(() -> heap.allocate(shape));
    }

    public int allocateBytes(int length) {
        return runWithRetry(() -> heap.allocateArray(BYTES, length));
    }

    /** Makes an object whose left field holds what a root holds. */
    public int allocateReferrer(Shape shape, int root) {
        int ref = allocate(shape);
        setField(ref, LEFT, roots[root]);
        return ref;
    }

    public int getField(int ref, int offset) {
        return heap.getMemory()[ref + offset];
    }

    public void setField(int ref, int offset, int value) {
        heap.storeReference(heap.getMemory(), ref + offset, value);
    }

    /** Makes garbage until a collection has run. */
    public void allocateUntilCollection() {
        int before = reports.size();
        while (reports.size() == before) {
            allocateBytes(1000);
        }
    }

    public SpaceDescriptor getSpaceOfRoot(int root) {
        return heap.getSpace(roots[root]);
    }

    public CollectionReport getLastReport() {
        return reports.get(reports.size() - 1);
    }
}
