package twinvm.runtime.linking;

import java.util.Arrays;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;

/** Links what depends on {@code java.lang.invoke}. Package {@code invoke} implements it on top of the {@link Linker}. */
public interface DynamicLinkage {
    /** See {@link Linker#resolveDynamic}. */
    GuestMethod linkSite(GuestMethod from, Object identity, InvokeDynamicInsnNode site);

    /** See {@link Linker#resolveConstant}. */
    GuestMethod linkConstant(GuestMethod from, Object constant);

    /** Links a call of the signature-polymorphic {@code method} (JVMS §2.9.3) from a site with {@code descriptor}. */
    CallTarget linkPolymorphicCall(GuestClass caller, GuestMethod method, String descriptor);

    /** The static arguments of the bootstrap method of {@code constant}. */
    static Object[] getBootstrapArguments(ConstantDynamic constant) {
        Object[] arguments = new Object[constant.getBootstrapMethodArgumentCount()];
        Arrays.setAll(arguments, constant::getBootstrapMethodArgument);
        return arguments;
    }
}
