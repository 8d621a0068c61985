package twinvm.guest.lang;

import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.access.SharedSecrets}, which would initialize classes through
 * {@code java.lang.invoke}, and which assumes that HotSpot has initialized certain classes.
 */
final class SharedSecretsSubstitution {
    @Alias
    private static JdkAliases.@Nullable JavaLangReflectAccess javaLangReflectAccess;

    @Alias
    private static JdkAliases.@Nullable JavaLangRefAccess javaLangRefAccess;

    private SharedSecretsSubstitution() {}

    @Substitute
    static void ensureClassInitialized(Class<?> type) {
        JdkAliases.Unsafe.getUnsafe().ensureClassInitialized(type);
    }

    /** {@code AccessibleObject} registers this object, but its initializer depends on the class that calls here. */
    @InterceptReads("javaLangReflectAccess")
    private static JdkAliases.JavaLangReflectAccess getReflectAccessOnDemand() {
        return javaLangReflectAccess != null ? javaLangReflectAccess : new JdkAliases.ReflectAccess();
    }

    @InterceptReads("javaLangRefAccess")
    private static JdkAliases.@Nullable JavaLangRefAccess getRefAccessOnDemand() {
        ensureClassInitialized(Reference.class);
        return javaLangRefAccess;
    }
}
