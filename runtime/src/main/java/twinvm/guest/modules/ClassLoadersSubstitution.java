package twinvm.guest.modules;

import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.loader.ClassLoaders}, to create the three built-in loaders without opening any file.
 */
final class ClassLoadersSubstitution {
    @Alias
    static BootClassLoader BOOT_LOADER;

    @Alias
    static PlatformClassLoader PLATFORM_LOADER;

    @Alias
    static AppClassLoader APP_LOADER;

    private ClassLoadersSubstitution() {}

    @Substitute("<clinit>")
    static void initialize() {
        BOOT_LOADER = new BootClassLoader(null);
        PLATFORM_LOADER = new PlatformClassLoader(BOOT_LOADER);
        APP_LOADER = new AppClassLoader(PLATFORM_LOADER, null);
        ((ClassLoaderSubstitution) (Object) APP_LOADER).unnamedModule = ModuleLookup.APPLICATION;
        BuiltInLoaders.register(APP_LOADER);
    }

    @Alias
    static native ClassLoader appClassLoader();

    @Alias
    static native ClassLoader platformClassLoader();

    @Alias
    static native BuiltinLoaderSubstitution bootLoader();

    /** Substitutes the JDK's class of this name. The next two classes are aliases. */
    static final class BootClassLoader extends BuiltinLoaderSubstitution {
        BootClassLoader(JdkAliases.@Nullable UrlClassPath classPath) {}

        /** The JDK's version needs a field that {@link #initialize} leaves unset. */
        @Substitute
        @Override
        @Nullable
        Class<?> loadClassOrNull(String name, boolean resolve) {
            return BuiltInLoaders.findClass(BuiltInLoaders.BOOT, name);
        }
    }

    static final class PlatformClassLoader extends BuiltinLoaderSubstitution {
        PlatformClassLoader(BootClassLoader parent) {}
    }

    static final class AppClassLoader extends BuiltinLoaderSubstitution {
        AppClassLoader(BuiltinLoaderSubstitution parent, JdkAliases.@Nullable UrlClassPath classPath) {}
    }
}
