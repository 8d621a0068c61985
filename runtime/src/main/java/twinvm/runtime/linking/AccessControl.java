package twinvm.runtime.linking;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.trap.GuestFault;

/** The access checks for classes and members (JVMS §5.4.4). The library and the VM's own code pass them all. */
public final class AccessControl {
    private final UserLoaders userLoaders;

    AccessControl(UserLoaders userLoaders) {
        this.userLoaders = userLoaders;
    }

    void checkClass(GuestClass from, GuestClass type) {
        if (!from.isApplication() || type.isPrimitive()) {
            return;
        }
        if (type.isArray()) {
            checkClass(from, type.getComponentType());
        } else if (type.isGenerated() || (!type.hasAnyFlag(ACC_PUBLIC) && !type.sharesPackageWith(from))) {
            throw createAccessError("failed to access class " + type + " from class " + from + " "
                    + LinkageMessages.describeModules(type, from));
        } else {
            String error = ClassLoaderData.getModule(from)
                    .findAccessError(from.getJavaName(), ClassLoaderData.getModule(type), type.getJavaName());
            if (error != null) {
                throw createAccessError(error);
            }
        }
    }

    /** {@code named} is the class that the reference names, which may have inherited the member. */
    void checkField(GuestClass from, GuestClass named, GuestField field) {
        int access = field.node().access;
        if (!isAccessible(from, named, field.owner(), access)) {
            throw createAccessError("class " + from + " tried to access " + formatVisibility(access) + "field " + field
                    + " " + LinkageMessages.describeModules(from, field.owner())
                    + describeNestErrors(access, from, field.owner()));
        }
    }

    void checkMethod(GuestClass from, GuestClass named, GuestMethod method) {
        int access = method.getNode().access;
        boolean clonesArray = named.isArray() && method.getName().equals("clone");
        if (!clonesArray && !isAccessible(from, named, method.getOwner(), access)) {
            throw createAccessError(
                    "class " + from + " tried to access " + (method.hasAnyFlag(ACC_ABSTRACT) ? "abstract " : "")
                            + formatVisibility(access) + "method '" + LinkageMessages.formatMethod(method) + "' "
                            + LinkageMessages.describeModules(from, method.getOwner())
                            + describeNestErrors(access, from, method.getOwner()));
        }
    }

    /** Only its own class writes a final field, and since Java 9 only in an initializer. */
    static void checkWrite(GuestMethod from, GuestField field) {
        if (!field.hasAnyFlag(ACC_FINAL) || !from.getOwner().isApplication()) {
            return;
        }
        String initializer = field.hasAnyFlag(ACC_STATIC) ? "<clinit>" : "<init>";
        String update = "Update to " + (field.hasAnyFlag(ACC_STATIC) ? "static" : "non-static") + " final field "
                + field + " attempted from a different ";
        if (from.getOwner() != field.owner()) {
            throw createAccessError(update + "class (" + from.getOwner() + ") than the field's declaring class");
        }
        if ((char) field.owner().getNode().version >= Opcodes.V9
                && !from.getName().equals(initializer)) {
            throw createAccessError(
                    update + "method (" + from.getName() + ") than the initializer method " + initializer + " ");
        }
    }

    private boolean isAccessible(GuestClass from, GuestClass named, GuestClass owner, int access) {
        if ((access & ACC_PUBLIC) != 0 || from == owner || !from.isApplication()) {
            return true;
        }
        if ((access & ACC_PRIVATE) != 0) {
            return getNestHost(from) == getNestHost(owner);
        }
        boolean inherits = (access & ACC_PROTECTED) != 0
                && from.isSubtypeOf(owner)
                && ((access & ACC_STATIC) != 0 || from.isSubtypeOf(named) || named.isSubtypeOf(from));
        return inherits || from.sharesPackageWith(owner);
    }

    /**
     * The nest host of {@code type}: itself, unless the host that it names lists it as a member. May trap to load that
     * host.
     */
    public GuestClass getNestHost(GuestClass type) {
        if (type.getHost() != null) {
            return type.isNestmateOfHost() ? getNestHost(type.getHost()) : type;
        }
        if (type.getValidatedNestHost() instanceof GuestClass validated) {
            return validated;
        }
        String claimed = type.getNode().nestHostClass;
        GuestClass host = claimed == null ? null : userLoaders.findIgnoringErrors(type, claimed);
        if (host == null || !host.sharesPackageWith(type)) {
            return type;
        }
        List<String> members = host.getNode().nestMembers;
        if (members == null || !members.contains(type.getName())) {
            return type;
        }
        type.setValidatedNestHost(host);
        return host;
    }

    /** For a private member, why either class is not in the nest that it claims; otherwise empty. */
    private String describeNestErrors(int access, GuestClass from, GuestClass owner) {
        List<String> errors = new ArrayList<>();
        for (GuestClass type : List.of(from, owner)) {
            String claimed = type.getNode().nestHostClass;
            if ((access & ACC_PRIVATE) != 0 && claimed != null && type.getHost() == null && getNestHost(type) == type) {
                errors.add(describeNestError(type, claimed));
            }
        }
        return errors.isEmpty() ? "" : ", (" + String.join(", ", errors) + ")";
    }

    private String describeNestError(GuestClass type, String claimed) {
        GuestClass host = userLoaders.findIgnoringErrors(type, claimed);
        if (host == null) {
            return "Nest host resolution of " + type + " with host " + claimed.replace('/', '.')
                    + " failed: java.lang.NoClassDefFoundError: " + claimed;
        }
        return "Type " + type + " (loader: " + type.getLoader().getNameAndId() + ") is not a nest member of type "
                + host
                + " (loader: " + host.getLoader().getNameAndId() + "): "
                + (host.sharesPackageWith(type)
                        ? "current type is not listed as a nest member"
                        : "types are in different packages");
    }

    private static String formatVisibility(int access) {
        return (access & ACC_PRIVATE) != 0 ? "private " : (access & ACC_PROTECTED) != 0 ? "protected " : "";
    }

    private static GuestFault createAccessError(String message) {
        return new GuestFault(IllegalAccessError.class, message);
    }
}
