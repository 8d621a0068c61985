package twinvm.runtime.linking;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.classes.MethodTables;
import twinvm.runtime.trap.GuestFault;

/** Finds a field or method in a class and its supertypes (JVMS §5.4.3.2 to §5.4.3.4). It loads no class and checks no access. */
public final class MemberLookup {
    private MemberLookup() {}

    /** The field that {@code type} declares or inherits; a {@link NoSuchFieldError} if there is none. */
    public static GuestField requireField(GuestClass type, String name, String descriptor) {
        GuestField field = findField(type, name, descriptor);
        if (field == null) {
            String explained = "Class " + type + " does not have member field '"
                    + Type.getType(descriptor).getClassName() + " " + name + "'";
            throw new GuestFault(NoSuchFieldError.class, explained);
        }
        return field;
    }

    /** The field that {@code type} declares or inherits, or null. */
    public static @Nullable GuestField findField(@Nullable GuestClass type, String name, String descriptor) {
        if (type == null) {
            return null;
        }
        for (GuestField field : type.getLayout().getFields()) {
            if (field.getName().equals(name) && field.getDescriptor().equals(descriptor)) {
                return field;
            }
        }
        for (GuestClass implemented : type.getInterfaces()) {
            GuestField field = findField(implemented, name, descriptor);
            if (field != null) {
                return field;
            }
        }
        return findField(type.getSuperclass(), name, descriptor);
    }

    /** The method that a reference to {@code type} means; a {@link NoSuchMethodError} if there is none. */
    public static GuestMethod requireMethod(GuestClass type, String name, String descriptor) {
        GuestMethod method = findMethod(type, name + descriptor);
        if (method == null) {
            throw new GuestFault(
                    NoSuchMethodError.class, "'" + LinkageMessages.formatMethod(type + "." + name, descriptor) + "'");
        }
        if (name.equals("<init>") && method.getOwner() != type) {
            throw new GuestFault(
                    NoSuchMethodError.class,
                    type + ": method '" + LinkageMessages.formatMethod(name, descriptor) + "' not found");
        }
        return method;
    }

    /** The method that {@code type} declares or inherits with this signature, or null. */
    public static @Nullable GuestMethod findMethod(GuestClass type, String signature) {
        for (GuestClass ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            GuestMethod method = ancestor.findDeclaredMethod(signature);
            // An interface inherits only the public methods of Object.
            if (method != null && (ancestor == type || !type.isInterface() || method.hasAnyFlag(ACC_PUBLIC))) {
                return method;
            }
        }
        List<GuestMethod> inherited = MethodTables.findMaximallySpecific(type, signature);
        return inherited.isEmpty() ? null : inherited.get(0);
    }

    /** The signature-polymorphic method (JVMS §2.9.3) of this name that {@code type} has, or null. */
    public static @Nullable GuestMethod findPolymorphic(GuestClass type, String name) {
        if (!type.getName().startsWith("java/lang/invoke/")) {
            return null;
        }
        // The nearest method decides: a subclass of VarHandle has ordinary static methods with the same names.
        for (GuestClass ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            for (GuestMethod method : ancestor.getMethods()) {
                if (method.getName().equals(name)) {
                    boolean isOfHandle = ancestor.getName().equals("java/lang/invoke/MethodHandle")
                            || ancestor.getName().equals("java/lang/invoke/VarHandle");
                    return isOfHandle && method.hasAnyFlag(Opcodes.ACC_NATIVE) ? method : null;
                }
            }
        }
        return null;
    }

    /** A call through {@code super} starts its search just above the caller, whichever class it names. */
    static GuestMethod selectSpecial(GuestClass caller, GuestClass named, GuestMethod resolved) {
        GuestClass superclass = caller.getSuperclass();
        boolean throughSuper = !resolved.getName().equals("<init>")
                && !resolved.hasAnyFlag(ACC_PRIVATE)
                && !named.isInterface()
                && superclass != null
                && superclass.isSubtypeOf(named);
        GuestClass start = throughSuper && superclass != null ? superclass : named;
        GuestMethod found = Objects.requireNonNullElse(findMethod(start, resolved.getSignature()), resolved);
        checkKindOfMethod(InvokeKind.SPECIAL, start, found);
        GuestMethod selected = found.getOwner().isInterface() && found.getOwner() != start
                ? MethodTables.selectDefault(start, found)
                : found;
        if (selected.hasAnyFlag(Opcodes.ACC_ABSTRACT)) {
            throw new GuestFault(AbstractMethodError.class, "'" + LinkageMessages.formatMethod(selected) + "'");
        }
        return selected;
    }

    static void checkKindOfOwner(InvokeKind kind, GuestClass type) {
        if (kind == InvokeKind.VIRTUAL && type.isInterface()) {
            throw createIncompatibleError("Found interface " + type + ", but class was expected");
        }
        if (kind == InvokeKind.INTERFACE && !type.isInterface()) {
            throw createIncompatibleError("Found class " + type + ", but interface was expected");
        }
    }

    /** Throws {@link IncompatibleClassChangeError} if a static method is called with a receiver, or the reverse. */
    public static void checkKindOfMethod(InvokeKind kind, GuestClass type, GuestMethod method) {
        if (method.hasAnyFlag(ACC_STATIC) != (kind == InvokeKind.STATIC)) {
            String expectation = switch (kind) {
                case STATIC -> "Expected static";
                case VIRTUAL -> "Expecting non-static";
                case SPECIAL, INTERFACE -> "Expected instance not static";
            };
            GuestClass named = kind == InvokeKind.STATIC ? method.getOwner() : type;
            throw createIncompatibleError(expectation + " method '"
                    + LinkageMessages.formatMethod(named + "." + method.getName(), method.getDescriptor()) + "'");
        }
    }

    static GuestFault createIncompatibleError(String message) {
        return new GuestFault(IncompatibleClassChangeError.class, message);
    }
}
