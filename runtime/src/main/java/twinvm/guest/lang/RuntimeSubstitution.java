package twinvm.guest.lang;

import twinvm.guest.annotations.Substitute;
import twinvm.guest.modules.ModuleLookup;

/** Substitutes {@code java.lang.Runtime} to reject native libraries. */
final class RuntimeSubstitution {
    /** The JDK's own libraries count as loaded. Their natives are twinvm's, or fail when they are called. */
    @Substitute
    void loadLibrary0(Class<?> caller, String name) {
        if (caller == null || !ModuleLookup.isInJdk(caller)) {
            throw new UnsatisfiedLinkError("twinvm does not support native code (JNI): cannot load ".concat(name));
        }
    }

    @Substitute
    void load0(Class<?> caller, String file) {
        loadLibrary0(caller, file);
    }
}
