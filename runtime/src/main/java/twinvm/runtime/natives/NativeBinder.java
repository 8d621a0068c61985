package twinvm.runtime.natives;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;

/** Supplies the host implementations of a group of library methods. */
@FunctionalInterface
public interface NativeBinder {
    /**
     * Returns the implementation of {@code method}, or null if it is outside this group. {@code method} belongs to the
     * boot loader. It may have bytecode, which a non-null result then replaces.
     */
    @Nullable
    NativeMethod bind(GuestMethod method);
}
