package twinvm.guest.memory;

import twinvm.guest.JdkAliases;

/** An alias of {@code jdk.internal.access.SharedSecrets}. */
final class SharedSecretsAlias {
    private SharedSecretsAlias() {}

    static native JavaLangAccess getJavaLangAccess();

    static native void setJavaLangRefAccess(JdkAliases.JavaLangRefAccess access);

    /** An alias of {@code JavaLangAccess}. */
    interface JavaLangAccess {
        void invokeFinalize(Object object) throws Throwable;
    }
}
