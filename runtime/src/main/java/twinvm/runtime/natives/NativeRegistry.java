package twinvm.runtime.natives;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.Linker;

/**
 * Finds the host implementation of a guest method. Each {@link NativeBinder} is a switch on the method's name, so only
 * the natives that a program calls are ever created.
 */
public final class NativeRegistry {
    private final List<NativeBinder> binders;
    private final Linker linker;

    /** The first of {@code binders} that binds a method determines its implementation. */
    public NativeRegistry(List<NativeBinder> binders, Linker linker) {
        this.binders = List.copyOf(binders);
        this.linker = linker;
    }

    /**
     * Returns the host code that runs in place of {@code method}, or null if the method's own code runs. A method that
     * has neither gets a native that throws, so that it fails only when it is called.
     */
    public @Nullable NativeMethod findImplementation(GuestMethod method) {
        if (method.getOwner().getLoader().getKind() == ClassLoaderData.Kind.BOOT) {
            for (NativeBinder binder : binders) {
                NativeMethod implementation = binder.bind(method);
                if (implementation != null) {
                    return implementation;
                }
            }
        }
        if (!method.hasAnyFlag(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
            return null;
        }
        return call -> {
            throw method.hasAnyFlag(Opcodes.ACC_NATIVE)
                    ? UnsupportedNatives.createError(method)
                    : AbstractMethodCall.createError(linker, call, method);
        };
    }
}
