package twinvm.guest.modules;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;

/**
 * The boot, platform and application class loaders, which are created on first use. The VM loads
 * their classes, so what they would have recorded while loading is computed here on demand.
 */
public final class BuiltInLoaders {
    // The ordinals of twinvm.runtime.modules.BuiltInLoader.
    public static final int BOOT = 0;
    public static final int PLATFORM = 1;
    public static final int APPLICATION = 2;

    /** The index of any other loader. */
    public static final int NONE = -1;

    private static final String CLASS_SUFFIX = ".class";

    private BuiltInLoaders() {}

    /** The loader with this index, which is null for the boot loader. */
    public static @Nullable ClassLoader get(int loaderIndex) {
        if (loaderIndex == APPLICATION) {
            return getApplicationLoader();
        }
        return loaderIndex == PLATFORM ? ClassLoadersSubstitution.platformClassLoader() : null;
    }

    public static ClassLoader getApplicationLoader() {
        return ClassLoadersSubstitution.appClassLoader();
    }

    static int getIndex(@Nullable ClassLoader loader) {
        if (loader == null || loader == ClassLoadersSubstitution.bootLoader()) {
            return BOOT;
        }
        if (loader == ClassLoadersSubstitution.platformClassLoader()) {
            return PLATFORM;
        }
        return loader == getApplicationLoader() ? APPLICATION : NONE;
    }

    public static native boolean areCreated();

    /** Allocates a {@code ClassLoader} without running its constructor. */
    public static native ClassLoader newPlaceholder();

    /** A domain whose code source is the module, directory or jar that holds the class, or else the working directory. */
    public static ProtectionDomain createDomain(Class<?> type) {
        URL location;
        CodeSigner[] signers = null;
        if (type.getModule().isNamed()) {
            location = ModuleResources.toUrl(
                    BootModules.getLocation(type.getModule().getName()));
        } else {
            JdkAliases.Resource file = findClassFile(type);
            location = file == null ? ModuleResources.toUrl(new File("").toURI().toString()) : file.getCodeSourceURL();
            signers = file == null ? null : readSigners(file);
        }
        return new ProtectionDomain(new CodeSource(location, signers), null, type.getClassLoader(), null);
    }

    /** A jar verifies an entry while it is read, and knows its signers only afterwards. */
    private static CodeSigner @Nullable [] readSigners(JdkAliases.Resource file) {
        try {
            if (file.getManifest() == null || file.getManifest().getEntries().isEmpty()) {
                return null;
            }
            file.getBytes();
            return file.getCodeSigners();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Defines the package of a class that the VM has loaded, with the title and version in its jar's manifest. */
    public static void definePackageOf(Class<?> type) {
        BuiltinLoaderSubstitution loader = (BuiltinLoaderSubstitution) type.getClassLoader();
        ClassLoaderSubstitution packages = (ClassLoaderSubstitution) (Object) loader;
        String name = type.getPackageName();
        if (packages.findDefinedPackage(name) != null) {
            return;
        }
        JdkAliases.Resource file = name.isEmpty() || type.getModule().isNamed() ? null : findClassFile(type);
        try {
            if (file == null) {
                packages.definePackage(name, type.getModule());
            } else {
                loader.definePackage(name, file.getManifest(), file.getCodeSourceURL());
            }
        } catch (IllegalArgumentException _) {
            // Another thread has defined the package.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Defines the package {@code packageName} of a loader, or all if that is null, provided that a class is loaded. */
    static void defineLoadedPackages(ClassLoader loader, @Nullable String packageName) {
        int loaderIndex = loader instanceof BuiltinLoaderSubstitution ? getIndex(loader) : NONE;
        if (loaderIndex > BOOT) {
            for (Class<?> type : getOneClassPerPackage(loaderIndex, packageName)) {
                definePackageOf(type);
            }
        }
    }

    /** Null for a class that was compiled in memory, or read from a dex file. */
    private static JdkAliases.@Nullable Resource findClassFile(Class<?> type) {
        return ((BuiltinLoaderSubstitution) getApplicationLoader())
                .findOnClassPath(type.getName().replace('.', '/').concat(CLASS_SUFFIX));
    }

    /** A class file that the VM has and the class path has not, because it was compiled in memory. */
    static @Nullable URL findCompiledClass(String resource) {
        byte[] content = resource.endsWith(CLASS_SUFFIX)
                ? readClassFile(resource.substring(0, resource.length() - CLASS_SUFFIX.length()))
                : null;
        return ByteArrayUrlHandler.createUrl("memory", resource, content);
    }

    static native void register(ClassLoader applicationLoader);

    /** The class that a built-in loader finds for this name, by delegation too; or null. */
    static native @Nullable Class<?> findClass(int loaderIndex, String binaryName);

    /** A loaded class from each of a loader's packages, or from {@code packageName} unless that is null. */
    static native Class<?>[] getOneClassPerPackage(int loaderIndex, @Nullable String packageName);

    private static native byte @Nullable [] readClassFile(String internalName);
}
