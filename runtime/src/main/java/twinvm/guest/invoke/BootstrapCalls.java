package twinvm.guest.invoke;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The calls from the VM's linkage stubs into {@code java.lang.invoke}. */
final class BootstrapCalls {
    private BootstrapCalls() {}

    /** Calls a bootstrap method: a call site's if {@code type} is a method type, and otherwise a constant's. */
    static @Nullable Object run(Class<?> caller, MethodHandle method, String name, Object type, Object[] arguments) {
        return type instanceof MethodType methodType
                ? CallSiteAlias.makeSite(method, name, methodType, arguments, caller)
                : ConstantBootstrapsAlias.makeConstant(method, name, (Class<?>) type, arguments, caller);
    }

    /** Links a {@code VarHandle} access, and returns its appendix argument and its target method. */
    static Object[] linkVariableAccess(Class<?> caller, String mode, MethodType type) {
        Object[] appendix = new Object[1];
        Object method = MethodHandleNativesAlias.linkMethod(
                caller, MethodHandleInfo.REF_invokeVirtual, VarHandle.class, mode, type, appendix);
        return new Object[] {appendix[0], method};
    }

    /** An alias of {@code java.lang.invoke.MethodHandleNatives}. */
    static final class MethodHandleNativesAlias {
        private MethodHandleNativesAlias() {}

        static native MemberNameSubstitution linkMethod(
                Class<?> caller, int kind, Class<?> owner, String name, Object type, Object[] appendix);
    }

    /** An alias of {@code java.lang.invoke.CallSite}. */
    static final class CallSiteAlias {
        private CallSiteAlias() {}

        static native CallSite makeSite(
                MethodHandle method, String name, MethodType type, Object arguments, Class<?> caller);
    }

    /** An alias of {@code java.lang.invoke.ConstantBootstraps}. */
    static final class ConstantBootstrapsAlias {
        private ConstantBootstrapsAlias() {}

        static native @Nullable Object makeConstant(
                MethodHandle method, String name, Class<?> type, Object arguments, Class<?> caller);
    }

    /** Substitutes {@code java.lang.invoke.MemberName}, to add a field for the VM's resolved target. */
    static final class MemberNameSubstitution {
        int targetInVm;
    }

    /** Substitutes {@code java.lang.invoke.VarHandle}, to add a field for the kind that call sites dispatch on. */
    static final class VarHandleSubstitution {
        int kindInVm;
    }
}
