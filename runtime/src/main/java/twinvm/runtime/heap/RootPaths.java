package twinvm.runtime.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The shortest reference chain from a root to each object, which explains why it is alive. Weak and phantom referents
 * are not followed. The results are valid until the guest runs again.
 */
public final class RootPaths {
    /** One object on a path, with the offset of the word in it that refers to the next. */
    public record Link(int ref, int offset) {}

    /**
     * A chain from a root, or from another object, to an object.
     *
     * @param holder the argument of {@link RootVisitor#setHolder} for the root; null if the path begins at an object
     * @param links the objects before the target; none if the root refers to it directly
     */
    public record Path(@Nullable Object holder, List<Link> links) {}

    private static final int NO_PARENT = -1;

    private final Heap heap;
    private final BitSet reachable = new BitSet();

    /** By queue index. */
    private final Map<Integer, Object> holders = new HashMap<>();

    // The breadth-first queue, in parallel arrays.
    private int[] objects = new int[1024];
    private int[] parents = new int[1024];
    private int[] offsets = new int[1024];
    private int count;

    public RootPaths(Heap heap) {
        this.heap = heap;
        // An unloadable class's own roots come last, because they do not explain why it is still loaded.
        searchFrom(heap::forEachUnconditionalRoot);
        searchFrom(heap::forEachRoot);
    }

    private void searchFrom(Consumer<ObjIntConsumer<Object>> roots) {
        int first = count;
        roots.accept((holder, ref) -> {
            if (enqueue(ref, NO_PARENT, 0)) {
                holders.put(count - 1, holder);
            }
        });
        for (int index = first; index < count; index++) {
            scan(index);
        }
    }

    private void scan(int index) {
        int ref = objects[index];
        Shape.ReferenceFields referent = heap.getShape(ref).referenceFields;
        int weakOffset =
                referent == null || referent.strength() == Shape.Strength.SOFT ? -1 : referent.referentOffset();
        heap.forEachReferenceSlot(ref, slot -> {
            if (slot - ref != weakOffset) {
                enqueue(heap.getMemory()[slot], index, slot - ref);
            }
        });
    }

    private boolean enqueue(int ref, int parent, int offset) {
        if (ref == 0 || reachable.get(ref)) {
            return false;
        }
        if (count == objects.length) {
            objects = Arrays.copyOf(objects, 2 * count);
            parents = Arrays.copyOf(parents, 2 * count);
            offsets = Arrays.copyOf(offsets, 2 * count);
        }
        reachable.set(ref);
        objects[count] = ref;
        parents[count] = parent;
        offsets[count++] = offset;
        return true;
    }

    public boolean isReachable(int ref) {
        return reachable.get(ref);
    }

    public int getReachableCount() {
        return count;
    }

    /**
     * Passes each reachable object that satisfies {@code isSelected} to {@code action}, with the part of its path that
     * begins at the nearest selected object, or else at the root.
     */
    public void forEachPath(IntPredicate isSelected, ObjIntConsumer<Path> action) {
        for (int target = 0; target < count; target++) {
            if (isSelected.test(objects[target])) {
                action.accept(createPath(target, isSelected), objects[target]);
            }
        }
    }

    private Path createPath(int target, IntPredicate isSelected) {
        List<Link> links = new ArrayList<>();
        int index = target;
        while (parents[index] != NO_PARENT) {
            links.add(new Link(objects[parents[index]], offsets[index]));
            index = parents[index];
            if (isSelected.test(objects[index])) {
                return new Path(null, links.reversed());
            }
        }
        return new Path(holders.get(index), links.reversed());
    }
}
