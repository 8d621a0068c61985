package twinvm.runtime.heap;

import java.util.ArrayList;
import java.util.List;

/**
 * Weak roots that are never reassigned, oldest first. Objects are promoted in about that order, so a minor collection
 * skips a prefix of roots that refer to old objects, and its cost does not grow with the list.
 */
public final class RootList<T extends Root> {
    private final List<T> roots = new ArrayList<>();

    /** The length of the prefix that is known to refer to old objects. */
    private int oldCount;

    public void add(T root) {
        roots.add(root);
    }

    /** Updates each root, except those for which {@code visitor} returns 0. It removes and returns those, unchanged. */
    public List<T> visitAndRemoveDead(RootVisitor visitor) {
        if (!visitor.ignoresOldObjects()) {
            oldCount = 0;
        }
        List<T> dead = new ArrayList<>();
        int liveCount = oldCount;
        for (int index = oldCount; index < roots.size(); index++) {
            T root = roots.get(index);
            int ref = visitor.visit(root.ref);
            if (ref == 0) {
                dead.add(root);
            } else {
                root.ref = ref;
                oldCount += oldCount == liveCount && visitor.ignores(ref) ? 1 : 0;
                roots.set(liveCount++, root);
            }
        }
        roots.subList(liveCount, roots.size()).clear();
        return dead;
    }
}
