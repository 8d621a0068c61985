package twinvm.guest.modules;

import java.io.InputStream;
import java.net.URL;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code jdk.internal.loader.BootLoader}, so that the JDK's resources come from the host. */
final class BootLoaderSubstitution {
    private BootLoaderSubstitution() {}

    @Alias
    static native Module getUnnamedModule();

    @Substitute
    static void loadLibrary(String name) {}

    @Substitute
    static boolean hasClassPath() {
        return false;
    }

    @Substitute
    static @Nullable InputStream findResourceAsStream(@Nullable String module, String name) {
        return module == null ? null : ModuleResources.open(module, name);
    }

    @Substitute
    static @Nullable URL findResource(@Nullable String module, String name) {
        return module == null ? null : ModuleResources.find(module, name);
    }

    @Substitute
    static Package definePackage(Class<?> type) {
        return definePackage(type.getPackageName(), type.getModule());
    }

    @Substitute
    static @Nullable Package getDefinedPackage(String name) {
        Class<?>[] loaded = BuiltInLoaders.getOneClassPerPackage(BuiltInLoaders.BOOT, name);
        return loaded.length == 0 ? null : definePackage(loaded[0]);
    }

    private static Package definePackage(String name, Module module) {
        return ((ClassLoaderSubstitution) (Object) ClassLoadersSubstitution.bootLoader()).definePackage(name, module);
    }

    @Substitute
    static String[] getSystemPackageNames() {
        Class<?>[] loaded = BuiltInLoaders.getOneClassPerPackage(BuiltInLoaders.BOOT, null);
        String[] names = new String[loaded.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = loaded[i].getPackageName();
        }
        return names;
    }
}
