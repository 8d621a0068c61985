package twinvm.runtime.natives.modules;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.modules.BootLayer;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.trap.GuestFault;

/**
 * The natives of {@code twinvm.guest.modules.BootModules}, so that the guest need not parse descriptors or open
 * modules. Sets are sorted, because the host's iteration order differs from run to run.
 */
final class BootLayerNatives {
    private final BootLayer layer;

    BootLayerNatives(BootLayer layer) {
        this.layer = layer;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getNames" -> call -> call.newStringArray(getModuleNames());
            case "getLoaderIndex" -> call -> BuiltInLoader.of(call.getString(0)).ordinal();
            case "isInJdk" -> NativeMethod.ofBoolean(call -> getModule(call).isInJdk());
            case "findNameByPackage" ->
                call -> {
                    GuestModule module = layer.findModuleOfPackage(call.getString(0));
                    return call.newString(module == null ? null : module.getName());
                };
            case "getReads" -> call -> toSortedArray(call, getReads(call.getString(0)));
            case "getPackages" -> call -> toSortedArray(call, getDescriptor(call).packages().stream());
            case "getLocation" ->
                call -> call.newString(
                        getModule(call).getReference().location().orElseThrow().toString());
            case "describeAutomaticModule" -> this::describeAutomaticModule;
            case "findProviders" -> call -> call.newStringArray(findProviders(call.getInt(0), call.getString(1)));
            case "findModulesWithResource" ->
                call -> call.newStringArray(findModulesWithResource(call.getInt(0), call.getString(1)));
            case "findResourceUri" -> call -> call.newString(findResourceUri(call.getString(0), call.getString(1)));
            case "listResources" ->
                call -> toSortedArray(
                        call,
                        readModule(getModule(call), reader -> reader.list().toList()).stream());
            case "readResource" -> this::readResource;
            default -> null;
        };
    }

    private static int toSortedArray(NativeCall call, Stream<String> names) {
        return call.newStringArray(names.sorted().toList());
    }

    private GuestModule getModule(NativeCall call) {
        return getModule(call.getString(0));
    }

    private GuestModule getModule(String name) {
        return Objects.requireNonNull(layer.findModule(name), name);
    }

    private ModuleDescriptor getDescriptor(NativeCall call) {
        return getModule(call).getReference().descriptor();
    }

    private List<String> getModuleNames() {
        return List.copyOf(layer.getGraph().getModules().keySet());
    }

    private Stream<String> getReads(String moduleName) {
        return Objects.requireNonNull(layer.getGraph().getModules().get(moduleName)).reads().stream()
                .map(ResolvedModule::name);
    }

    /** The version and the main class, each empty if absent, and then alternating services and providers. */
    private long describeAutomaticModule(NativeCall call) {
        ModuleDescriptor descriptor = getDescriptor(call);
        if (!descriptor.isAutomatic()) {
            return 0;
        }
        List<String> fields = new ArrayList<>(List.of(
                descriptor.rawVersion().orElse(""), descriptor.mainClass().orElse("")));
        descriptor.provides().stream().sorted().forEach(provides -> {
            fields.add(provides.service());
            fields.add(String.join(",", provides.providers()));
        });
        return call.newStringArray(fields);
    }

    /** The modules of one loader, in the order of the hash table from which the JDK fills its service catalog. */
    private List<GuestModule> getModulesOfLoader(int loaderIndex) {
        List<String> names = getModuleNames();
        Map<String, GuestModule> table = HashMap.newHashMap(names.size());
        for (String name : names) {
            if (BuiltInLoader.of(name).ordinal() == loaderIndex) {
                table.put(name, getModule(name));
            }
        }
        return List.copyOf(table.values());
    }

    private List<String> findProviders(int loaderIndex, String service) {
        List<String> found = new ArrayList<>();
        for (GuestModule module : getModulesOfLoader(loaderIndex)) {
            ModuleDescriptor descriptor = module.getReference().descriptor();
            for (ModuleDescriptor.Provides provides : descriptor.provides()) {
                for (String provider : provides.service().equals(service) ? provides.providers() : List.<String>of()) {
                    found.add(descriptor.name());
                    found.add(provider);
                }
            }
        }
        return found;
    }

    /** Applies the encapsulation rules of {@code ClassLoader.getResource}. */
    private List<String> findModulesWithResource(int loaderIndex, String resource) {
        int lastSlash = resource.endsWith("/") ? -1 : resource.lastIndexOf('/');
        String packageName = resource.substring(0, Math.max(0, lastSlash)).replace('/', '.');
        GuestModule owner = layer.findModuleOfPackage(packageName);
        List<GuestModule> candidates;
        if (owner == null) {
            candidates = getModulesOfLoader(loaderIndex);
        } else {
            boolean isVisible = resource.endsWith(".class") || owner.isGrantedAtStartup(packageName, null, true);
            candidates = isVisible && owner.getBuiltInLoader().ordinal() == loaderIndex ? List.of(owner) : List.of();
        }
        List<String> found = new ArrayList<>();
        for (GuestModule module : candidates) {
            if (readModule(module, reader -> reader.find(resource)).isPresent()) {
                found.add(module.getName());
            }
        }
        return found;
    }

    private @Nullable String findResourceUri(String moduleName, String resource) {
        GuestModule module = layer.findModule(moduleName);
        return module == null
                ? null
                : readModule(module, reader -> reader.find(resource))
                        .map(URI::toString)
                        .orElse(null);
    }

    private long readResource(NativeCall call) {
        GuestModule module = layer.findModule(call.getString(0));
        if (module == null) {
            return 0;
        }
        return readModule(module, reader -> {
            try (InputStream content = reader.open(call.getString(1)).orElse(null)) {
                return content == null ? 0 : call.getObjects().newByteArray(content.readAllBytes());
            }
        });
    }

    private static <T> T readModule(GuestModule module, ReadOperation<T> operation) {
        try (ModuleReader reader = module.getReference().open()) {
            return operation.apply(reader);
        } catch (IOException e) {
            throw new GuestFault(IOException.class, e.getMessage());
        }
    }

    @FunctionalInterface
    private interface ReadOperation<T> {
        T apply(ModuleReader reader) throws IOException;
    }
}
