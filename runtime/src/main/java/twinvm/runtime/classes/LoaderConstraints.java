package twinvm.runtime.classes;

import twinvm.runtime.trap.GuestFault;

/** Imposes the loading constraints of JVMS §5.3.4, and reports a violation with HotSpot's message. */
public final class LoaderConstraints {
    private LoaderConstraints() {}

    /** For a reference in {@code from} to {@code field}. */
    public static void imposeOnField(GuestClass from, GuestField field) {
        GuestClass owner = field.owner();
        String conflict = from.getLoader().addConstraints(field.getDescriptor(), owner.getLoader());
        if (conflict != null) {
            String type = conflict.replace('/', '.');
            throw createError(": when resolving field \"" + field.getName() + "\" of type " + type
                    + ", the class loader "
                    + from.getLoader().getNameAndId() + " of the current class, " + from + ", and the class loader "
                    + owner.getLoader().getNameAndId() + " for the field's defining "
                    + LinkageMessages.describeKind(owner) + ", "
                    + owner + ", have different Class objects for type " + type + describeModules(from, owner));
        }
    }

    /** For a reference in {@code from} to {@code method}, through the class {@code named}. */
    public static void imposeOnMethod(GuestClass from, GuestClass named, GuestMethod method) {
        GuestClass owner = method.getOwner();
        String conflict = from.getLoader().addConstraints(method.getDescriptor(), owner.getLoader());
        if (conflict != null) {
            throw createError(": when resolving " + (named.isInterface() ? "interface " : "") + "method '"
                    + LinkageMessages.formatMethod(named + "." + method.getName(), method.getDescriptor())
                    + "' the class loader "
                    + from.getLoader().getNameAndId() + " of the current class, " + from.getName()
                    + ", and the class loader "
                    + owner.getLoader().getNameAndId() + " for the method's defining class, " + owner.getName()
                    + ", have different Class objects for the type " + conflict + " used in the signature"
                    + describeModules(from, owner));
        }
    }

    /** For the method {@code selected}, which overrides or implements {@code inherited} in the class {@code type}. */
    static void imposeOnOverride(GuestClass type, GuestMethod selected, GuestMethod inherited) {
        GuestClass owner = selected.getOwner();
        GuestClass supertype = inherited.getOwner();
        String conflict = owner.getLoader().addConstraints(selected.getDescriptor(), supertype.getLoader());
        if (conflict != null) {
            throw createError(" for class " + type + ": when selecting overriding method '"
                    + LinkageMessages.formatMethod(selected)
                    + "' the class loader " + owner.getLoader().getNameAndId() + " of the selected method's type "
                    + owner
                    + ", and the class loader " + supertype.getLoader().getNameAndId() + " for its super type "
                    + supertype
                    + " have different Class objects for the type " + conflict.replace('/', '.')
                    + " used in the signature" + describeModules(owner, supertype));
        }
    }

    /** The error for a {@code loader} that loads {@code type}, although a constraint binds the name to {@code existing}. */
    static GuestFault createLoadError(ClassLoaderData loader, GuestClass type, GuestClass existing) {
        return createError(": loader " + loader.getNameAndId() + " wants to load " + LinkageMessages.describeKind(type)
                + " "
                + type + ". A different " + LinkageMessages.describeKind(existing)
                + " with the same name was previously loaded by "
                + existing.getLoader().getNameAndId() + ". (" + LinkageMessages.describeWithParent(existing) + ")");
    }

    private static String describeModules(GuestClass first, GuestClass second) {
        return " (" + LinkageMessages.describeWithParent(first) + "; " + LinkageMessages.describeWithParent(second)
                + ")";
    }

    private static GuestFault createError(String detail) {
        return new GuestFault(LinkageError.class, "loader constraint violation" + detail);
    }
}
