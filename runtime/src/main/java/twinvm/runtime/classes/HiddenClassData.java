package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;

/**
 * Owns the roots of a hidden class that is not {@code STRONG}, in place of its loader, so that the class can be unloaded
 * while the loader lives. The class's stubs and array classes belong here too, and are unloaded with it.
 */
public final class HiddenClassData implements RootSource {
    private final List<GuestClass> classes = new ArrayList<>();
    private final MetadataRoots roots = new MetadataRoots();

    HiddenClassData() {}

    /** The hidden class first, then its stubs and array classes. */
    public List<GuestClass> getClasses() {
        return classes;
    }

    /** The hidden class's {@code Class} object, which keeps these roots alive; 0 until it has been allocated. */
    public int getMirror() {
        return classes.getFirst().getMirror().ref;
    }

    Root addRoot(int reference) {
        return roots.addRoot(reference);
    }

    /** Clears the roots, once the class is unreachable. */
    void clearRoots() {
        roots.clearRoots();
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        visitor.setHolder(classes.getFirst().getLoader());
        roots.visitRoots(visitor);
    }
}
