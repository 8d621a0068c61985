package twinvm.guest.modules;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;
import twinvm.guest.system.VmSubstitution;

/** Substitutes {@code java.lang.ClassLoader}. */
final class ClassLoaderSubstitution {
    @Alias
    private static @Nullable ClassLoader scl;

    @Alias
    Module unnamedModule;

    private @Nullable Map<String, Module> namedModules;

    /** A custom system class loader is created while the VM counts as not booted, and must then find no other. */
    @InterceptReads("scl")
    static @Nullable ClassLoader getSystemLoaderOnDemand() {
        return scl == null && VmSubstitution.isBooted() ? BuiltInLoaders.getApplicationLoader() : scl;
    }

    Map<String, Module> getNamedModules() {
        if (namedModules == null) {
            Map<String, Module> empty = new ConcurrentHashMap<>();
            synchronized (ModuleLookup.class) {
                namedModules = namedModules == null ? empty : namedModules;
            }
        }
        return namedModules;
    }

    @Alias
    native Package definePackage(String name, Module module);

    @Alias
    native @Nullable Class<?> findLoadedClass(String name);

    @Substitute
    @Nullable
    Package getDefinedPackage(String name) {
        Package defined = findDefinedPackage(name);
        if (defined != null) {
            return defined;
        }
        BuiltInLoaders.defineLoadedPackages((ClassLoader) (Object) this, name);
        return findDefinedPackage(name);
    }

    @Original("getDefinedPackage")
    native @Nullable Package findDefinedPackage(String name);

    @Substitute
    Stream<Package> packages() {
        BuiltInLoaders.defineLoadedPackages((ClassLoader) (Object) this, null);
        return streamDefinedPackages();
    }

    @Original("packages")
    private native Stream<Package> streamDefinedPackages();
}
