package twinvm.runtime.heap;

import java.util.BitSet;

/** Walks the whole heap and checks the package's invariants. A failure is a bug in the VM, never in the guest. */
final class HeapVerifier implements CollectionListener {
    private final HeapStorage storage;
    private final RootSet roots;
    private final Collector collector;

    HeapVerifier(HeapStorage storage, RootSet roots, Collector collector) {
        this.storage = storage;
        this.roots = roots;
        this.collector = collector;
    }

    @Override
    public void onCollectionStart(int number, GcCause cause, boolean minor) {
        verify("before collection " + number);
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        verify("after collection " + report.number());
    }

    void verify(String phase) {
        BitSet objects = new BitSet();
        collector.forEachObject(ref -> {
            int id = storage.memory[ref];
            if (id >= storage.shapes.length || storage.shapes[id] == null) {
                throw newFailure(phase, "the object at " + ref + " has the unknown class id " + id);
            }
            objects.set(ref);
        });
        collector.forEachObject(ref -> storage.forEachSlot(ref, slot -> checkSlot(phase, objects, ref, slot)));
        RootVisitor rootCheck = RootSet.newReadOnlyVisitor((holder, ref) -> {
            if (!isReference(objects, ref)) {
                throw newFailure(phase, "a root of " + holder + " holds " + ref + ", which is not an object");
            }
        });
        roots.visitStrong(rootCheck);
        roots.visitWeak(rootCheck);
    }

    private void checkSlot(String phase, BitSet objects, int ref, int slot) {
        int value = storage.memory[slot];
        if (!isReference(objects, value)) {
            throw newFailure(phase, describeSlot(ref, slot) + " holds " + value + ", which is not an object");
        }
        if (collector.requiresDirtyCard(slot) && storage.cards[slot >>> HeapStorage.CARD_SHIFT] != HeapStorage.DIRTY) {
            throw newFailure(
                    phase, describeSlot(ref, slot) + " holds a young " + storage.getShape(value) + " in a clean card");
        }
    }

    private static boolean isReference(BitSet objects, int value) {
        return value == 0 || (value > 0 && objects.get(value));
    }

    private String describeSlot(int ref, int slot) {
        return "word " + (slot - ref) + " of the " + storage.getShape(ref) + " at " + ref;
    }

    private static IllegalStateException newFailure(String phase, String problem) {
        return new IllegalStateException("heap verification failed " + phase + ": " + problem);
    }
}
