package twinvm.runtime.linking;

import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.trap.GuestFault;

/**
 * Checks that a static or special call names an interface through an {@code InterfaceMethodref}, and a class through a
 * {@code Methodref} (JVMS §5.4.3.3 and §5.4.3.4). Dalvik code does not record which, so this reads the class file.
 *
 * @param isInterface whether this is an {@code InterfaceMethodref}
 */
record MethodReference(String owner, String name, String descriptor, boolean isInterface) {
    static void checkKind(GuestMethod from, GuestClass owner, String name, String descriptor) {
        boolean wrongKind = !owner.isInterface();
        if (from.getOwner().getDefinition() instanceof ClassFile file
                && file.hasMethodReference(owner.getName(), wrongKind)
                && new MethodReference(owner.getName(), name, descriptor, wrongKind).occursIn(from)) {
            throw new GuestFault(
                    IncompatibleClassChangeError.class,
                    "Method '" + LinkageMessages.formatMethod(owner + "." + name, descriptor) + "' must be "
                            + (owner.isInterface() ? "InterfaceMethodref" : "Methodref") + " constant");
        }
    }

    private boolean occursIn(GuestMethod method) {
        for (AbstractInsnNode instruction : method.parseOriginalBytecode().node().instructions) {
            boolean matches = switch (instruction) {
                case MethodInsnNode call -> equals(new MethodReference(call.owner, call.name, call.desc, call.itf));
                case LdcInsnNode load -> occursInConstants(load.cst);
                case InvokeDynamicInsnNode site -> occursInConstants(site.bsm) || occursInConstants(site.bsmArgs);
                default -> false;
            };
            if (matches) {
                return true;
            }
        }
        return false;
    }

    private boolean occursInConstants(Object... constants) {
        for (Object constant : constants) {
            boolean matches = switch (constant) {
                case Handle handle ->
                    equals(new MethodReference(
                            handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface()));
                case ConstantDynamic dynamic ->
                    occursInConstants(dynamic.getBootstrapMethod())
                            || occursInConstants(DynamicLinkage.getBootstrapArguments(dynamic));
                default -> false;
            };
            if (matches) {
                return true;
            }
        }
        return false;
    }
}
