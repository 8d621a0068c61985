package twinvm.runtime.gc;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.HeapStorage;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.RootSet;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.heap.SoftReferencePolicy;
import twinvm.runtime.heap.UnloadableRoots;

/** The mark phase of a full collection, whether it then compacts or sweeps: a depth-first traversal from the roots. */
public final class Marker implements TransitiveClosure {
    private final int[] memory;
    private final Shape[] shapes;
    private final MarkBitmap marks;
    private final IntStack markStack = new IntStack();
    private final ReferenceProcessor referenceProcessor;
    private final boolean[] shapeIsLive;

    /** The unloadable roots that have not been found reachable yet. */
    private final List<UnloadableRoots> unloadCandidates;

    private Marker(HeapStorage storage, RootSet roots, SoftReferencePolicy softReferencePolicy) {
        memory = storage.memory;
        shapes = storage.shapes;
        marks = new MarkBitmap(memory.length);
        referenceProcessor = new ReferenceProcessor(memory, softReferencePolicy);
        shapeIsLive = new boolean[shapes.length];
        unloadCandidates = new ArrayList<>(roots.unloadable);
    }

    /** Marks all that is reachable, processes reference objects and finalizers, and unloads unreachable classes. */
    public static MarkBitmap markLiveObjects(HeapStorage storage, RootSet roots, GcCause cause) {
        Marker marker = new Marker(
                storage,
                roots,
                cause.clearsSoftReferences() ? SoftReferencePolicy.CLEAR_ALL : roots.softReferencePolicy);
        roots.visitUnconditional(marker);
        marker.drain();
        marker.referenceProcessor.process(storage, roots, marker);
        for (UnloadableRoots group : marker.unloadCandidates) {
            roots.unloadable.remove(group);
            group.unload();
        }
        return marker.marks;
    }

    /** Marks the object and pushes it on the mark stack, unless it is marked already. */
    @Override
    public int visit(int ref) {
        if (ref != 0 && !marks.isLive(ref)) {
            Shape shape = shapes[memory[ref]];
            marks.mark(ref, shape.getSizeInWords(memory, ref));
            shapeIsLive[shape.getId()] = true;
            markStack.push(ref);
        }
        return ref;
    }

    /** One loader's statics may refer to another loader, so this iterates to a fixed point. */
    @Override
    public void drain() {
        drainMarkStack();
        boolean changed = true;
        while (changed) {
            changed = unloadCandidates.removeIf(this::markIfReachable);
        }
    }

    private void drainMarkStack() {
        while (!markStack.isEmpty()) {
            scanObject(markStack.pop());
        }
    }

    private void scanObject(int ref) {
        Shape shape = shapes[memory[ref]];
        for (int offset : shape.strongOffsets) {
            visit(memory[ref + offset]);
        }
        if (shape.kind == Shape.Kind.REFERENCE_ARRAY) {
            int end = ref + shape.getSizeInWords(memory, ref);
            for (int slot = ref + ObjectLayout.ARRAY_HEADER; slot < end; slot++) {
                visit(memory[slot]);
            }
        } else if (shape.referenceFields != null && !referenceProcessor.discover(ref, shape.referenceFields)) {
            visit(memory[ref + shape.referenceFields.referentOffset()]);
        }
    }

    private boolean markIfReachable(UnloadableRoots group) {
        boolean isReachable = marks.isLive(group.getOwner()) || group.isInUse(shape -> shapeIsLive[shape.getId()]);
        if (isReachable) {
            group.visitRoots(this);
            drainMarkStack();
        }
        return isReachable;
    }

    @Override
    public int getSurvivorAddress(int ref) {
        return marks.isLive(ref) ? ref : 0;
    }
}
