package twinvm.guest.modules;

import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The modules of the boot layer. Each {@code Module} initially has only its name, and queries the VM for everything
 * else.
 */
final class BootModules {
    private static final Map<String, Module> MODULES = new HashMap<>();
    private static @Nullable ModuleLayer layer;

    private BootModules() {}

    static synchronized Module getModule(String name) {
        Module module = MODULES.get(name);
        if (module == null) {
            module = ModuleSubstitution.newBootModule(name, getLoaderIndex(name));
            MODULES.put(name, module);
        }
        return module;
    }

    static synchronized ModuleLayer getLayer() {
        if (layer == null) {
            for (String name : getNames()) {
                getModule(name);
            }
            layer = ModuleLayerSubstitution.of(MODULES);
        }
        return layer;
    }

    static ModuleDescriptor readDescriptor(String name) {
        String[] fields = describeAutomaticModule(name);
        if (fields == null) {
            ByteBuffer moduleInfo = ByteBuffer.wrap(Objects.requireNonNull(readResource(name, "module-info.class")));
            return isInJdk(name)
                    ? ModuleDescriptor.read(moduleInfo)
                    : ModuleDescriptor.read(moduleInfo, () -> Set.of(getPackages(name)));
        }
        ModuleDescriptor.Builder builder = ModuleDescriptor.newAutomaticModule(name);
        builder.packages(Set.of(getPackages(name)));
        if (!fields[0].isEmpty()) {
            builder.version(fields[0]);
        }
        if (!fields[1].isEmpty()) {
            builder.mainClass(fields[1]);
        }
        for (int i = 2; i < fields.length; i += 2) {
            builder.provides(fields[i], List.of(fields[i + 1].split(",")));
        }
        return builder.build();
    }

    static native String[] getNames();

    /** The index of the module's loader, as in {@link BuiltInLoaders}. */
    static native int getLoaderIndex(String module);

    static native boolean isInJdk(String module);

    static native @Nullable String findNameByPackage(String packageName);

    static native String[] getReads(String module);

    private static native String[] getPackages(String module);

    static native String getLocation(String module);

    /**
     * Null for an explicit module. Otherwise its version and its main class, each empty if absent, and then each service
     * and its comma-separated providers.
     */
    private static native String @Nullable [] describeAutomaticModule(String module);

    /** Alternating names of a loader's modules and of their classes that provide the service. */
    static native String[] findProviders(int loaderIndex, String service);

    /** The modules of a loader in which {@code ClassLoader.getResource} may find the resource. */
    static native String[] findModulesWithResource(int loaderIndex, String resource);

    static native @Nullable String findResourceUri(String module, String resource);

    static native String[] listResources(String module);

    static native byte @Nullable [] readResource(String module, String resource);
}
