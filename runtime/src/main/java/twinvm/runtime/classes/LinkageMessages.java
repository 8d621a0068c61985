package twinvm.runtime.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** Formats classes and members for error messages, with HotSpot's wording. */
public final class LinkageMessages {
    private LinkageMessages() {}

    /** As in {@code int Man.work(long, java.lang.String)}. */
    public static String formatMethod(String qualifiedName, String descriptor) {
        List<String> parameters = new ArrayList<>();
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(parameter.getClassName());
        }
        return Type.getReturnType(descriptor).getClassName() + " " + qualifiedName + "(" + String.join(", ", parameters)
                + ")";
    }

    public static String formatMethod(GuestMethod method) {
        return formatMethod(method.getOwner() + "." + method.getName(), method.getDescriptor());
    }

    /** The modules and loaders of two classes, in parentheses. */
    public static String describeModules(GuestClass one, GuestClass other) {
        return describeModule(one).equals(describeModule(other))
                ? "(" + one + " and " + other + " are in " + describeModule(one) + ")"
                : "(" + one + " is in " + describeModule(one) + "; " + other + " is in " + describeModule(other) + ")";
    }

    /** A class's module and loader. */
    public static String describeModule(GuestClass type) {
        return ClassLoaderData.getModule(type).describeWithLoader();
    }

    /** The message for a call of {@code resolved} that selected the abstract method {@code selected}. */
    public static String describeMissingImplementation(
            GuestClass receiver, GuestMethod resolved, GuestMethod selected) {
        return "Receiver class " + receiver + " does not define or inherit an implementation of the resolved method '"
                + (resolved.hasAnyFlag(ACC_ABSTRACT) ? "abstract " : "")
                + formatMethod(resolved.getName(), resolved.getDescriptor())
                + "' of " + describeKind(resolved.getOwner()) + " " + resolved.getOwner() + "."
                + (selected == resolved ? "" : " Selected method is 'abstract " + formatMethod(selected) + "'.");
    }

    /** A class with its module and loader, and the parent of a user-defined loader. */
    public static String describeWithParent(GuestClass type) {
        String parent = type.getLoader().getParentNameAndId();
        return type + " is in " + describeModule(type) + (parent == null ? "" : ", parent loader " + parent);
    }

    /** "interface", "abstract class" or "class". */
    public static String describeKind(GuestClass type) {
        return type.isInterface() ? "interface" : type.hasAnyFlag(ACC_ABSTRACT) ? "abstract class" : "class";
    }
}
