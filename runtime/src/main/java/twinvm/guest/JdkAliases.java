package twinvm.guest;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.security.CodeSigner;
import java.util.Map;
import java.util.Set;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Aliases of the JDK's internal classes, with the members that guest code uses. None is ever loaded:
 * {@code SubstitutionRegistry} maps each to its target.
 */
public final class JdkAliases {
    private JdkAliases() {}

    /** An alias of {@code jdk.internal.access.JavaLangReflectAccess}. */
    public interface JavaLangReflectAccess {}

    /** An alias of {@code java.lang.reflect.ReflectAccess}. */
    public static final class ReflectAccess implements JavaLangReflectAccess {}

    /** An alias of {@code jdk.internal.access.JavaLangRefAccess}. */
    public interface JavaLangRefAccess {}

    /** An alias of {@code jdk.internal.misc.Unsafe}. */
    public static final class Unsafe {
        private Unsafe() {}

        public static native Unsafe getUnsafe();

        public native void ensureClassInitialized(Class<?> type);

        public native Object allocateInstance(Class<?> type);
    }

    /** An alias of {@code jdk.internal.reflect.Reflection}. */
    public static final class Reflection {
        private Reflection() {}

        public static native Class<?> getCallerClass();
    }

    /** An alias of {@code java.lang.Shutdown}. */
    public static final class Shutdown {
        private Shutdown() {}

        public static native void shutdown();
    }

    /** An alias of {@code java.lang.ThreadGroup}, with the constructor that makes the root group. */
    public static final class RootThreadGroup {}

    /** An alias of {@code jdk.internal.loader.URLClassPath}. */
    public static final class UrlClassPath {
        public UrlClassPath(@Nullable String classPath, boolean skipCanonicalization) {}

        public native @Nullable Resource getResource(String name);
    }

    /** An alias of {@code jdk.internal.loader.Resource}. */
    public static final class Resource {
        private Resource() {}

        public native URL getCodeSourceURL();

        public native @Nullable Manifest getManifest() throws IOException;

        public native byte[] getBytes() throws IOException;

        public native CodeSigner @Nullable [] getCodeSigners();
    }

    /** An alias of {@code jdk.internal.module.ServicesCatalog.ServiceProvider}. */
    public static final class ServiceProvider {
        public ServiceProvider(Module module, String providerName) {}
    }

    /**
     * An alias of {@code java.lang.module.Configuration}, with the constructor that takes a resolved readability graph.
     */
    public static final class ResolvedConfiguration {
        public ResolvedConfiguration(ModuleFinder finder, Map<String, Set<String>> reads) {}
    }

    /** An alias of {@code java.lang.ClassLoader}. */
    public static final class SystemLoader {
        private SystemLoader() {}

        public static native ClassLoader initSystemClassLoader();
    }
}
