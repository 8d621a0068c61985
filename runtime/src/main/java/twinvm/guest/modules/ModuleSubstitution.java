package twinvm.guest.modules;

import java.lang.module.ModuleDescriptor;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.Module}. Modules that a program defines itself still run the library's own code. */
final class ModuleSubstitution {
    @Alias
    private static Module EVERYONE_MODULE;

    @Alias
    private static Module ALL_UNNAMED_MODULE;

    @Alias
    private @Nullable String name;

    @Alias
    private @Nullable ClassLoader loader;

    @Alias
    private @Nullable ModuleDescriptor descriptor;

    @Alias
    private @Nullable ModuleLayer layer;

    @Alias
    private boolean enableNativeAccess;

    private boolean isInBootLayer;

    /** The index of the loader, if that is built in and may not exist yet; otherwise 0. */
    private int builtInLoader;

    @Alias
    private ModuleSubstitution(@Nullable ClassLoader loader) {}

    static Module newApplicationUnnamedModule() {
        ModuleSubstitution module = new ModuleSubstitution(null);
        module.builtInLoader = BuiltInLoaders.APPLICATION;
        return (Module) (Object) module;
    }

    static Module newBootModule(String name, int loaderIndex) {
        ModuleSubstitution module = new ModuleSubstitution(null);
        module.name = name;
        module.isInBootLayer = true;
        module.builtInLoader = loaderIndex;
        return (Module) (Object) module;
    }

    boolean isInJdk() {
        return isInBootLayer && BootModules.isInJdk(Objects.requireNonNull(name));
    }

    @InterceptReads("loader")
    private @Nullable ClassLoader getLoaderOnDemand() {
        return builtInLoader == BuiltInLoaders.BOOT ? loader : BuiltInLoaders.get(builtInLoader);
    }

    @InterceptReads("descriptor")
    private @Nullable ModuleDescriptor getDescriptorOnDemand() {
        if (descriptor == null && isInBootLayer) {
            ModuleDescriptor parsed = BootModules.readDescriptor(Objects.requireNonNull(name));
            synchronized (BootModules.class) {
                descriptor = descriptor == null ? parsed : descriptor;
            }
        }
        return descriptor;
    }

    @InterceptReads("layer")
    private @Nullable ModuleLayer getLayerOnDemand() {
        return isInBootLayer ? BootModules.getLayer() : layer;
    }

    /** Applies {@code --enable-native-access} when the flag is first read. */
    @Substitute
    Module moduleForNativeAccess() {
        Module target = name != null ? (Module) (Object) this : ALL_UNNAMED_MODULE;
        if ((name == null || isInBootLayer) && hasNativeAccessAtStartup()) {
            ((ModuleSubstitution) (Object) target).enableNativeAccess = true;
        }
        return target;
    }

    private native boolean hasNativeAccessAtStartup();

    /** The original initializes {@code ModuleBootstrap}, which the JDK's own calls do not need. */
    @Substitute
    void ensureNativeAccess(Class<?> owner, String methodName, Class<?> caller, boolean jni) {
        if (!isInJdk()) {
            checkNativeAccess(owner, methodName, caller, jni);
        }
    }

    @Original("ensureNativeAccess")
    private native void checkNativeAccess(Class<?> owner, String methodName, Class<?> caller, boolean jni);

    @Substitute
    boolean canRead(Module other) {
        return isInBootLayer ? canReadInVm(Objects.requireNonNull(other)) : canReadByDescriptor(other);
    }

    private native boolean canReadInVm(Module other);

    @Original("canRead")
    private native boolean canReadByDescriptor(Module other);

    @Substitute
    boolean canUse(Class<?> service) {
        return (isInBootLayer && declaresUses(service.getName())) || canUseByDescriptor(service);
    }

    private native boolean declaresUses(String service);

    @Original("canUse")
    private native boolean canUseByDescriptor(Class<?> service);

    @Substitute
    boolean implIsExportedOrOpen(String packageName, Module other, boolean open) {
        if (!isInBootLayer) {
            return isGrantedByDescriptor(packageName, other, open);
        }
        return isGrantedAtStartup(packageName, other == EVERYONE_MODULE ? null : other, open)
                || isReflectivelyExportedOrOpened(packageName, other, open);
    }

    private native boolean isGrantedAtStartup(String packageName, @Nullable Module target, boolean open);

    @Alias
    private native boolean isReflectivelyExportedOrOpened(String packageName, Module other, boolean open);

    @Original("implIsExportedOrOpen")
    private native boolean isGrantedByDescriptor(String packageName, Module other, boolean open);

    @Substitute
    static void defineModule0(Module module, boolean isOpen, String version, String location, Object[] packages) {
        defineInVm(module, isOpen, version, packages);
        Map<String, Module> defined = ModuleLookup.getDefinedModules(module.getClassLoader());
        for (Object packageName : packages) {
            defined.put((String) packageName, module);
        }
        ModuleLookup.hasUserLayers |= ((ModuleSubstitution) (Object) module).layer != null;
    }

    private static native void defineInVm(Module module, boolean isOpen, String version, Object[] packages);
}
