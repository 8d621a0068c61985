package twinvm.regvm.dalvik.verify;

import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;

/**
 * What the analysis needs to know about a method besides its code.
 *
 * @param owner the internal name of its class
 * @param descriptor as on the JVM, such as {@code (IJ)V}
 */
public record MethodHeader(String owner, String name, String descriptor, boolean isStatic) {
    public static MethodHeader of(GuestMethod method) {
        return new MethodHeader(
                method.getOwner().getName(),
                method.getName(),
                method.getDescriptor(),
                method.hasAnyFlag(Opcodes.ACC_STATIC));
    }

    String getOwnerDescriptor() {
        return "L" + owner + ";";
    }

    String getReturnType() {
        return descriptor.substring(descriptor.lastIndexOf(')') + 1);
    }

    /** Whether {@code this} is uninitialized on entry. The constructor of {@code Object} has no other to call. */
    boolean hasUninitializedThis() {
        return !isStatic && name.equals("<init>") && !owner.equals("java/lang/Object");
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + name + descriptor;
    }
}
