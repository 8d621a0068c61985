package twinvm.stackvm.verify;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.linking.MemberLookup;

/** Subtype and access queries for the classes that one class names. It loads a class only if names do not suffice. */
final class VerifierHierarchy {
    static final String OBJECT = "java/lang/Object";

    private final Linker linker;
    private final GuestClass current;
    private final HierarchyLog log;

    VerifierHierarchy(Linker linker, GuestClass current, HierarchyLog log) {
        this.linker = linker;
        this.current = current;
        this.log = log;
    }

    GuestClass getCurrentClass() {
        return current;
    }

    /** The name of the class being verified. A hidden class has one that no descriptor can mention. */
    String getCurrentName() {
        return current.getHost() == null ? current.getName() : current.getName().concat(".hidden");
    }

    /** JVMS §4.10.1.2. Any object passes for an interface, because {@code invokeinterface} checks its receiver. */
    boolean isAssignable(String from, String to) {
        if (from.equals(to) || to.equals(OBJECT)) {
            return true;
        }
        if (to.startsWith("[")) {
            return from.startsWith("[")
                    && hasReferenceComponents(from)
                    && hasReferenceComponents(to)
                    && isAssignable(getComponentName(from), getComponentName(to));
        }
        if (from.startsWith("[")) {
            return to.equals("java/lang/Cloneable") || to.equals("java/io/Serializable");
        }
        if (log.isKnownAssignable(from, to)) {
            return true;
        }
        boolean result = loadAndCheckAssignable(from, to);
        log.recordAssignability(from, to, result);
        return result;
    }

    /** {@link #isAssignable} for two different classes, neither an array. */
    boolean loadAndCheckAssignable(String from, String to) {
        GuestClass target = loadClass(to);
        return target.isInterface() || loadClass(from).isSubtypeOf(target);
    }

    private static boolean hasReferenceComponents(String array) {
        return array.length() > 2;
    }

    static String getComponentName(String array) {
        return array.charAt(1) == 'L' ? array.substring(2, array.length() - 1) : array.substring(1);
    }

    /** Whether the member is protected and comes from a superclass in another package (JVMS §4.10.1.8). */
    boolean isProtectedInOtherPackage(String owner, String name, String descriptor) {
        if (findSuperclass(owner) == null) {
            return false;
        }
        boolean result = checkProtectedInOtherPackage(owner, name, descriptor);
        log.recordProtection(owner, name, descriptor, result);
        return result;
    }

    private @Nullable GuestClass findSuperclass(String name) {
        GuestClass superclass = current.getSuperclass();
        while (superclass != null && !superclass.getName().equals(name)) {
            superclass = superclass.getSuperclass();
        }
        return superclass;
    }

    /** What verification depends on without a query: the name that the class has, and those of its superclasses. */
    String formatAncestry() {
        StringBuilder names = new StringBuilder(getCurrentName());
        for (GuestClass type = current.getSuperclass(); type != null; type = type.getSuperclass()) {
            names.append(';').append(type.getName());
        }
        return names.toString();
    }

    /** {@link #isProtectedInOtherPackage}, without logging the query. */
    boolean checkProtectedInOtherPackage(String owner, String name, String descriptor) {
        GuestClass superclass = findSuperclass(owner);
        if (superclass == null) {
            return false;
        }
        if (descriptor.startsWith("(")) {
            GuestMethod method = MemberLookup.findMethod(superclass, name.concat(descriptor));
            return method != null
                    && method.hasAnyFlag(Opcodes.ACC_PROTECTED)
                    && !method.getOwner().sharesPackageWith(current);
        }
        GuestField field = MemberLookup.findField(superclass, name, descriptor);
        return field != null
                && field.hasAnyFlag(Opcodes.ACC_PROTECTED)
                && !field.owner().sharesPackageWith(current);
    }

    private GuestClass loadClass(String name) {
        return name.equals(getCurrentName()) ? current : linker.loadType(current, Type.getObjectType(name));
    }
}
