package twinvm.guest.modules;

import java.lang.module.Configuration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.ModuleLayer}. The boot layer's configuration is built on first use. */
final class ModuleLayerSubstitution {
    @Alias
    private @Nullable Configuration cf;

    @Alias
    private List<ModuleLayer> parents;

    @Alias
    private Map<String, Module> nameToModule;

    @Alias
    private ModuleLayerSubstitution(
            @Nullable Configuration configuration,
            List<ModuleLayer> parents,
            @Nullable Function<String, ClassLoader> loaders) {}

    static ModuleLayer of(Map<String, Module> modules) {
        ModuleLayerSubstitution layer = new ModuleLayerSubstitution(null, List.of(), null);
        layer.parents = List.of(ModuleLayer.empty());
        layer.nameToModule = modules;
        return (ModuleLayer) (Object) layer;
    }

    @Substitute
    static ModuleLayer boot() {
        return BootModules.getLayer();
    }

    @InterceptReads("cf")
    private synchronized Configuration getConfigurationOnDemand() {
        if (cf == null) {
            cf = BootModuleFinder.createConfiguration();
        }
        return cf;
    }
}
