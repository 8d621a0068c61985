package twinvm.regvm.dalvik.verify;

import static twinvm.regvm.flow.RegisterKinds.CONFLICT;
import static twinvm.regvm.flow.RegisterKinds.REFERENCE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.flow.RegisterKinds;

/**
 * Numbers the reference types of one method, so that a register's state is an int. Where paths join, the type is the
 * set of both, which loads no class and passes the same checks as ART's join, their common superclass. Only for two
 * arrays would a set pass more, so those are joined as in ART. The empty set is the type of null.
 *
 * <p>Without a hierarchy every reference has that empty type, which passes every check: only kinds are followed.
 */
final class ReferenceTypes {
    /** The allocation site of {@code this} in a constructor. */
    static final int THIS_SITE = -1;

    private static final int INITIALIZED = -2;

    /** Until its constructor has run, an object is identified by its allocation site. */
    private record Type(Set<String> descriptors, int allocationSite) {}

    private final @Nullable ClassHierarchy hierarchy;
    private final boolean tracksArrays;
    private final List<Type> types = new ArrayList<>();
    private final Map<Type, Integer> states = new HashMap<>();
    private @Nullable String unresolvedClass;

    /** If {@code hierarchy} is null and {@code tracksArrays} is true, arrays keep their types. */
    ReferenceTypes(@Nullable ClassHierarchy hierarchy, boolean tracksArrays) {
        this.tracksArrays = tracksArrays;
        this.hierarchy = hierarchy;
        types.add(new Type(Set.of(), INITIALIZED));
    }

    /** The state of a register that holds a value of any type, primitive or not. */
    int of(String descriptor) {
        int kind = RegisterKinds.of(descriptor.charAt(0));
        if (hierarchy == null) {
            return tracksArrays && descriptor.charAt(0) == '[' ? intern(Set.of(descriptor), INITIALIZED) : kind;
        }
        return kind == REFERENCE
                ? intern(Set.of(descriptor), INITIALIZED)
                : kind | RegisterKinds.getTypeRanges(descriptor.charAt(0));
    }

    int ofConstant(int value) {
        return (value == 0 ? RegisterKinds.ZERO : RegisterKinds.NARROW)
                | (hierarchy == null ? 0 : RegisterKinds.getConstantRanges(value));
    }

    ClassHierarchy getHierarchy() {
        return Objects.requireNonNull(hierarchy);
    }

    /** The internal name of the first unresolved class whose supertypes a check needed, or null. */
    @Nullable
    String getUnresolvedClass() {
        return unresolvedClass;
    }

    int getUninitializedState(String descriptor, int allocationSite) {
        return tracksClasses() ? intern(Set.of(descriptor), allocationSite) : REFERENCE;
    }

    boolean isUninitialized(int state) {
        return getType(state).allocationSite() != INITIALIZED;
    }

    boolean isUninitializedThis(int state) {
        return getType(state).allocationSite() == THIS_SITE;
    }

    int getInitializedState(int state) {
        return intern(getDescriptors(state), INITIALIZED);
    }

    boolean tracksClasses() {
        return hierarchy != null;
    }

    /** Every type that a reference may have. */
    Set<String> getDescriptors(int state) {
        return getType(state).descriptors();
    }

    int merge(int first, int second) {
        if (first == second) {
            return first;
        }
        int kinds = RegisterKinds.join(first, second);
        if (kinds != REFERENCE || !tracksArrays) {
            return kinds;
        }
        if (isUninitialized(first) || isUninitialized(second)) {
            return CONFLICT;
        }
        Set<String> union = new TreeSet<>(getDescriptors(first));
        union.addAll(getDescriptors(second));
        boolean joinsArrays = union.stream().allMatch(type -> type.charAt(0) == '[');
        String join = union.size() > 1 && joinsArrays && tracksClasses() ? findJoin(union) : null;
        return intern(join == null ? union : Set.of(join), INITIALIZED);
    }

    /** Null if there are no types, or one is unresolved. */
    private @Nullable String findJoin(Set<String> descriptors) {
        String join = null;
        for (String descriptor : descriptors) {
            if (!getHierarchy().isResolved(descriptor)) {
                return null;
            }
            join = join == null ? descriptor : getHierarchy().joinTypes(join, descriptor);
        }
        return join;
    }

    boolean isAssignable(int state, String target) {
        for (String descriptor : getDescriptors(state)) {
            if (!isAssignable(descriptor, target)) {
                return false;
            }
        }
        return true;
    }

    /** Whether ART gives a reference the type for which it passed {@code instance-of}: only ever a subclass. */
    boolean isNarrowedBy(int state, String type) {
        if (!getHierarchy().isResolved(type) || getHierarchy().isInterface(type)) {
            return false;
        }
        String join = findJoin(getDescriptors(state));
        return getDescriptors(state).isEmpty()
                || (join != null && getHierarchy().isSubtype(type, join));
    }

    /** Whether a reference is an array of references, and {@code target} an array of an interface type. */
    boolean isInterfaceArrayConversion(int state, String target) {
        return target.charAt(0) == '['
                && getHierarchy().isInterface(ClassHierarchy.getElementType(target))
                && getDescriptors(state).stream().allMatch(type -> type.charAt(0) == '[' && type.endsWith(";"));
    }

    /**
     * Any reference may be used as an interface, which is checked when it is called; but an array of interfaces
     * requires a true subtype. Nothing can be done with a value as an unresolved class, so any may pass for one.
     */
    private boolean isAssignable(String from, String to) {
        if (hierarchy == null || from.equals(to) || to.equals(ClassHierarchy.OBJECT)) {
            return true;
        }
        if (hierarchy.isInterface(to) || hierarchy.isSubtype(from, to)) {
            return true;
        }
        int dimensions = to.lastIndexOf('[') + 1;
        String target = to.substring(dimensions);
        if (from.lastIndexOf('[') + 1 < dimensions || !DexDescriptors.isReference(target)) {
            return false;
        }
        String source = from.substring(dimensions);
        if (source.charAt(0) == 'L' && !hierarchy.isResolved(source)) {
            if (unresolvedClass == null && hierarchy.isResolved(target) && !hierarchy.isInterface(target)) {
                unresolvedClass = DexDescriptors.toInternalName(source);
            }
            return true;
        }
        return DexDescriptors.isReference(source) && !hierarchy.isResolved(target);
    }

    String describe(int state) {
        if (getDescriptors(state).isEmpty()) {
            return RegisterKinds.describe(state);
        }
        return (isUninitialized(state) ? "an uninitialized " : "") + String.join(" or ", getDescriptors(state));
    }

    private Type getType(int state) {
        return types.get(state >>> RegisterKinds.BITS);
    }

    private int intern(Set<String> descriptors, int allocationSite) {
        if (descriptors.isEmpty()) {
            return REFERENCE;
        }
        Type type = new Type(descriptors, allocationSite);
        Integer state = states.get(type);
        if (state == null) {
            state = types.size() << RegisterKinds.BITS | REFERENCE;
            types.add(type);
            states.put(type, state);
        }
        return state;
    }
}
