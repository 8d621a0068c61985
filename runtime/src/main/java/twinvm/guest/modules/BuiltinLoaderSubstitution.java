package twinvm.guest.modules;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;
import twinvm.guest.system.VmSubstitution;

/**
 * Substitutes {@code jdk.internal.loader.BuiltinClassLoader}. The VM loads classes and reads modules; the library finds
 * resources on the class path.
 */
class BuiltinLoaderSubstitution extends ClassLoader {
    @Alias
    private JdkAliases.@Nullable UrlClassPath ucp;

    private boolean isApplicationLoader() {
        return this == BuiltInLoaders.getApplicationLoader();
    }

    /** The VM records a class that the program defines in the platform loader, such as a proxy, under that loader. */
    @Substitute
    @Nullable
    Class<?> loadClassOrNull(String name, boolean resolve) {
        Class<?> type = BuiltInLoaders.findClass(BuiltInLoaders.getIndex(this), name);
        return type != null
                ? type
                : ((ClassLoaderSubstitution) (Object) ClassLoadersSubstitution.platformClassLoader())
                        .findLoadedClass(name);
    }

    @Substitute
    @Override
    protected @Nullable Class<?> findClass(@Nullable String module, String name) {
        Class<?> type = BuiltInLoaders.findClass(BuiltInLoaders.getIndex(this), name);
        boolean isInModule = type != null
                && type.getClassLoader() == this
                && Objects.equals(module, type.getModule().getName());
        return isInModule ? type : null;
    }

    @Substitute
    @Nullable
    Class<?> findClassOnClassPathOrNull(String name) {
        return findClass(null, name);
    }

    /** An empty class path would mean the working directory to the library. */
    @InterceptReads("ucp")
    private JdkAliases.@Nullable UrlClassPath getClassPath() {
        if (ucp == null && isApplicationLoader()) {
            String classPath = VmSubstitution.getSavedProperty("java.class.path");
            ucp = new JdkAliases.UrlClassPath("".equals(classPath) ? null : classPath, false);
        }
        return ucp;
    }

    JdkAliases.@Nullable Resource findOnClassPath(String name) {
        return Objects.requireNonNull(getClassPath()).getResource(name);
    }

    @Alias
    native Package definePackage(String name, @Nullable Manifest manifest, URL root);

    @Substitute
    @Override
    protected @Nullable URL findResource(@Nullable String module, String name) {
        return module == null ? findResourceOnClassPath(name) : ModuleResources.find(module, name);
    }

    @Substitute
    @Nullable
    InputStream findResourceAsStream(@Nullable String module, String name) throws IOException {
        if (module != null) {
            return ModuleResources.open(module, name);
        }
        URL found = findResourceOnClassPath(name);
        return found == null ? null : found.openStream();
    }

    /** The library's table of packages is empty, so it calls this for every resource. */
    @Substitute
    List<URL> findMiscResource(String name) {
        return ModuleResources.findAll(BuiltInLoaders.getIndex(this), name);
    }

    @Substitute
    @Nullable
    URL findResourceOnClassPath(String name) {
        URL found = findInDirectoriesAndJars(name);
        return found == null && isApplicationLoader() ? BuiltInLoaders.findCompiledClass(name) : found;
    }

    @Original("findResourceOnClassPath")
    private native @Nullable URL findInDirectoriesAndJars(String name);

    @Substitute
    Enumeration<URL> findResourcesOnClassPath(String name) {
        Enumeration<URL> found = findAllInDirectoriesAndJars(name);
        URL compiled = isApplicationLoader() && name.endsWith(".class") && !found.hasMoreElements()
                ? BuiltInLoaders.findCompiledClass(name)
                : null;
        return compiled == null ? found : Collections.enumeration(List.of(compiled));
    }

    @Original("findResourcesOnClassPath")
    private native Enumeration<URL> findAllInDirectoriesAndJars(String name);
}
