package twinvm.guest.modules;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.util.ServiceLoader}, to find the boot layer's providers: locale data, charsets, digests and
 * more.
 */
final class ServiceLoaderSubstitution {
    @Alias
    Class<?> service;

    /** No JDK module is automatic, so its descriptor need not be read. */
    @Substitute
    boolean inExplicitModule(Class<?> type) {
        return ModuleLookup.isInJdk(type) || hasExplicitDescriptor(type);
    }

    @Original("inExplicitModule")
    private native boolean hasExplicitDescriptor(Class<?> type);

    /** Substitutes the iterator that visits each loader's modules, up to the boot loader. */
    static final class ModuleServices {
        @Alias
        ServiceLoaderSubstitution this$0;

        @Substitute
        Iterator<JdkAliases.ServiceProvider> iteratorFor(@Nullable ClassLoader loader) {
            List<JdkAliases.ServiceProvider> providers = new ArrayList<>();
            int loaderIndex = BuiltInLoaders.getIndex(loader);
            if (loaderIndex != BuiltInLoaders.NONE) {
                String[] pairs = BootModules.findProviders(loaderIndex, this$0.service.getName());
                for (int i = 0; i < pairs.length; i += 2) {
                    providers.add(new JdkAliases.ServiceProvider(BootModules.getModule(pairs[i]), pairs[i + 1]));
                }
            }
            if (ModuleLookup.hasUserLayers) {
                findInUserLayers(loader).forEachRemaining(providers::add);
            }
            return providers.iterator();
        }

        @Original("iteratorFor")
        private native Iterator<JdkAliases.ServiceProvider> findInUserLayers(@Nullable ClassLoader loader);
    }
}
