package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.RootVisitor;

/** The roots that belong to a loader or a hidden class, and are cleared together when it is unloaded. */
final class MetadataRoots {
    private final List<Root> roots = new ArrayList<>();

    Root addRoot(int reference) {
        Root root = new Root();
        root.ref = reference;
        roots.add(root);
        return root;
    }

    void clearRoots() {
        for (Root root : roots) {
            root.ref = 0;
        }
    }

    void visitRoots(RootVisitor visitor) {
        for (Root root : roots) {
            root.ref = visitor.visit(root.ref);
        }
    }
}
