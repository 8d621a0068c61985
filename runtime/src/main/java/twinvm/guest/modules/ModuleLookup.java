package twinvm.guest.modules;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the module of a class. */
public final class ModuleLookup {
    /** The application loader's unnamed module, which is created before that loader. */
    static final Module APPLICATION = ModuleSubstitution.newApplicationUnnamedModule();

    /** Whether the program has defined a module layer. */
    static boolean hasUserLayers;

    private ModuleLookup() {}

    public static Module getModule(Class<?> type) {
        ClassSubstitution vmView = (ClassSubstitution) (Object) type;
        String bootModuleName = vmView.getBootModuleName();
        if (bootModuleName != null) {
            return BootModules.getModule(bootModuleName);
        }
        if (!BuiltInLoaders.areCreated() && vmView.getBuiltInLoaderIndex() == BuiltInLoaders.APPLICATION) {
            return APPLICATION;
        }
        ClassLoader loader = type.getClassLoader();
        Module named = getDefinedModules(loader).get(type.getPackageName());
        if (named != null) {
            return named;
        }
        return loader == null ? BootLoaderSubstitution.getUnnamedModule() : loader.getUnnamedModule();
    }

    /** Whether the class is in one of the JDK's modules. */
    public static boolean isInJdk(Class<?> type) {
        return ((ModuleSubstitution) (Object) type.getModule()).isInJdk();
    }

    /** By package, the named modules that the program has defined in a loader, as {@code Proxy} does. */
    static Map<String, Module> getDefinedModules(@Nullable ClassLoader loader) {
        return ((ClassLoaderSubstitution) (Object) (loader == null ? ClassLoadersSubstitution.bootLoader() : loader))
                .getNamedModules();
    }
}
