package twinvm.stackvm.verify;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * The verification type of a reference. At a merge point it is the set of all incoming classes rather than their common
 * superclass, so that verification loads no class that HotSpot would not: a program may name missing classes.
 */
final class VerificationType extends BasicValue {
    private static final Type OBJECT = Type.getObjectType(VerifierHierarchy.OBJECT);

    static final VerificationType NULL = new VerificationType(Set.of(), null);

    /** Internal names, in a fixed order. Empty if the value is always null. */
    final Set<String> classes;

    /** Until the object's constructor is called: its {@code new} instruction, or the method if it is the receiver. */
    final @Nullable Object creator;

    private VerificationType(Set<String> classes, @Nullable Object creator) {
        super(OBJECT);
        this.classes = classes;
        this.creator = creator;
    }

    static VerificationType of(String className) {
        return new VerificationType(Set.of(className), null);
    }

    static VerificationType ofUninitialized(String className, Object creator) {
        return new VerificationType(Set.of(className), creator);
    }

    VerificationType asInitialized() {
        return new VerificationType(classes, null);
    }

    /** The union of two initialized types. */
    VerificationType merge(VerificationType other) {
        if (classes.containsAll(other.classes)) {
            return this;
        }
        Set<String> union = new TreeSet<>(classes);
        union.addAll(other.classes);
        return new VerificationType(union, null);
    }

    @Override
    public boolean equals(@Nullable Object value) {
        return value == this
                || (value instanceof VerificationType other
                        && creator == other.creator
                        && classes.equals(other.classes));
    }

    @Override
    public int hashCode() {
        return classes.hashCode();
    }

    @Override
    public String toString() {
        return classes.isEmpty() ? "null" : (creator == null ? "" : "uninitialized ") + String.join(" or ", classes);
    }
}
