package twinvm.runtime.natives.modules;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.UserLoaders;
import twinvm.runtime.modules.BootLayer;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeMethod;

/** Binds the natives of modules, the boot layer and the built-in loaders. A group's class is loaded on first use. */
public final class ModuleSystemNatives implements NativeBinder {
    private final BootLayer bootLayer;
    private final ClassSource classPath;
    private final UserLoaders userLoaders;

    public ModuleSystemNatives(BootLayer bootLayer, ClassSource classPath, UserLoaders userLoaders) {
        this.bootLayer = bootLayer;
        this.classPath = classPath;
        this.userLoaders = userLoaders;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case "java/lang/Module" -> new ModuleNatives(bootLayer, userLoaders).bind(name);
            case "twinvm/guest/modules/BootModules" -> new BootLayerNatives(bootLayer).bind(name);
            case "twinvm/guest/modules/BuiltInLoaders", "jdk/internal/misc/PreviewFeatures" ->
                new LoaderNatives(bootLayer, classPath).bind(name);
            default -> null;
        };
    }
}
