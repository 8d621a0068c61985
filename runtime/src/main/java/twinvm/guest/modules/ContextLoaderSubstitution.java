package twinvm.guest.modules;

import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.lang.Thread}. A new thread inherits its parent's context class loader, which must not force
 * the creation of the application loader. Threads therefore hold and inherit a placeholder for it.
 */
public final class ContextLoaderSubstitution {
    private static @Nullable ClassLoader applicationLoaderPlaceholder;

    @Alias
    private @Nullable ClassLoader contextClassLoader;

    public void useApplicationLoader() {
        applicationLoaderPlaceholder = BuiltInLoaders.newPlaceholder();
        contextClassLoader = applicationLoaderPlaceholder;
    }

    @Substitute
    @Nullable
    ClassLoader getContextClassLoader() {
        boolean isPlaceholder = contextClassLoader != null && contextClassLoader == applicationLoaderPlaceholder;
        if (isPlaceholder && (BuiltInLoaders.areCreated() || JdkAliases.Reflection.getCallerClass() != Thread.class)) {
            contextClassLoader = BuiltInLoaders.getApplicationLoader();
        }
        return contextClassLoader;
    }
}
