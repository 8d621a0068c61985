package twinvm.guest.modules;

import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import twinvm.guest.JdkAliases;

/** Builds the boot layer's {@code Configuration} from the graph that the VM has already resolved. */
final class BootModuleFinder implements ModuleFinder {
    private final Map<String, ModuleReference> references = new HashMap<>();

    private BootModuleFinder() {}

    static Configuration createConfiguration() {
        BootModuleFinder finder = new BootModuleFinder();
        ModuleFinder jdk = ModuleFinder.ofSystem();
        Map<String, Set<String>> reads = new HashMap<>();
        for (String name : BootModules.getNames()) {
            finder.references.put(
                    name, BootModules.isInJdk(name) ? jdk.find(name).orElseThrow() : new ApplicationModule(name));
            reads.put(name, Set.of(BootModules.getReads(name)));
        }
        return (Configuration) (Object) new JdkAliases.ResolvedConfiguration(finder, reads);
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return Optional.ofNullable(references.get(name));
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.copyOf(references.values());
    }

    /** A module that is on the module path or was compiled in memory. The VM reads its content. */
    private static final class ApplicationModule extends ModuleReference {
        ApplicationModule(String name) {
            super(BootModules.getModule(name).getDescriptor(), URI.create(BootModules.getLocation(name)));
        }

        @Override
        public ModuleReader open() {
            String module = descriptor().name();
            return new ModuleReader() {
                @Override
                public Optional<URI> find(String name) {
                    return Optional.ofNullable(BootModules.findResourceUri(module, name))
                            .map(URI::create);
                }

                @Override
                public Optional<InputStream> open(String name) {
                    return Optional.ofNullable(ModuleResources.open(module, name));
                }

                @Override
                public Stream<String> list() {
                    return Arrays.stream(BootModules.listResources(module));
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public String toString() {
            return "[module " + descriptor().name() + ", location=" + location().orElseThrow() + "]";
        }
    }
}
