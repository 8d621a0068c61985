package twinvm.runtime.natives.modules;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.linking.UserLoaders;
import twinvm.runtime.modules.BootLayer;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.trap.GuestFault;

/** The natives of {@code java.lang.Module}, which keep each {@link GuestModule} consistent with its guest object. */
final class ModuleNatives {
    private final BootLayer bootLayer;
    private final UserLoaders userLoaders;

    ModuleNatives(BootLayer bootLayer, UserLoaders userLoaders) {
        this.bootLayer = bootLayer;
        this.userLoaders = userLoaders;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "defineInVm" -> ofVoid(this::defineModule);
            case "addReads0" -> ofVoid(call -> getModule(call, 0).addReads(findModule(call, 1)));
            case "addExports0" -> ofVoid(call -> getModule(call, 0).addExports(call.getString(1), getModule(call, 2)));
            case "addExportsToAll0" -> ofVoid(call -> getModule(call, 0).addExports(call.getString(1), null));
            case "addExportsToAllUnnamed0" ->
                ofVoid(call -> getModule(call, 0).addExportsToAllUnnamed(call.getString(1)));
            case "canReadInVm" -> ofBoolean(call -> getModule(call, 0).canRead(getModule(call, 1)));
            case "isGrantedAtStartup" ->
                ofBoolean(call -> getModule(call, 0)
                        .isGrantedAtStartup(call.getString(1), findModule(call, 2), call.getBoolean(3)));
            case "declaresUses" ->
                ofBoolean(call ->
                        getModule(call, 0).getReference().descriptor().uses().contains(call.getString(1)));
            case "hasNativeAccessAtStartup" -> ofBoolean(this::hasNativeAccess);
            default -> null;
        };
    }

    private @Nullable GuestModule findModule(NativeCall call, int slot) {
        return call.getReference(slot) == 0 ? null : getModule(call, slot);
    }

    private GuestModule getModule(NativeCall call, int slot) {
        String name = getModuleName(call, slot);
        if (name == null) {
            return getLoader(call, slot).getUnnamedModule();
        }
        return Objects.requireNonNull(
                call.getObjects().getInt(call.getReference(slot), "isInBootLayer") != 0
                        ? bootLayer.findModule(name)
                        : getLoader(call, slot).findDefinedModule(name),
                name);
    }

    private static @Nullable String getModuleName(NativeCall call, int slot) {
        int name = call.getObjects().getInt(call.getReference(slot), "name");
        return name == 0 ? null : call.getStrings().read(name);
    }

    private ClassLoaderData getLoader(NativeCall call, int slot) {
        GuestObjects objects = call.getObjects();
        int module = call.getReference(slot);
        return objects.getInt(module, "builtInLoader") == BuiltInLoader.APPLICATION.ordinal()
                ? call.getMethodArea().getApplicationLoader()
                : userLoaders.getLoaderData(objects.getInt(module, "loader"));
    }

    /** The arguments are the module, whether it is open, its version or null, and the names of its packages. */
    private void defineModule(NativeCall call) {
        ClassLoaderData loader = getLoader(call, 0);
        String name = Objects.requireNonNull(getModuleName(call, 0));
        if (loader.findDefinedModule(name) != null) {
            throw new GuestFault(IllegalStateException.class, "Module " + name + " is already defined");
        }
        List<String> packageNames = new ArrayList<>();
        int packages = call.getReference(3);
        for (int i = 0; i < ObjectLayout.getLength(call.getMemory(), packages); i++) {
            String packageName = call.getStrings().read(ArrayOps.get(call.getMemory(), packages, i));
            checkPackage(loader, name, packageName);
            packageNames.add(packageName);
        }
        loader.defineModule(
                new GuestModule(name, call.getStringOrNull(2), call.getBoolean(1), loader.getNameAndId()),
                packageNames);
    }

    private static void checkPackage(ClassLoaderData loader, String moduleName, String packageName) {
        if (loader.getKind() != ClassLoaderData.Kind.BOOT && (packageName + ".").startsWith("java.")) {
            throw new GuestFault(
                    IllegalArgumentException.class,
                    "Class loader (instance of): " + loader.getNameAndId()
                            + " tried to define prohibited package name: " + packageName);
        }
        String prefix = "Package " + packageName + " for module " + moduleName + " is already in ";
        String owner = loader.getModuleOfPackage(packageName).getName();
        if (owner != null) {
            throw new GuestFault(
                    IllegalStateException.class, prefix + "another module, " + owner + ", defined to the class loader");
        }
        String internalName = packageName.replace('.', '/');
        for (GuestClass type : loader.getDefinedClasses()) {
            if (GuestClass.getPackageName(type.getName()).equals(internalName)) {
                throw new GuestFault(
                        IllegalStateException.class, prefix + "the unnamed module defined to the class loader");
            }
        }
    }

    private boolean hasNativeAccess(NativeCall call) {
        GuestModule module = getModule(call, 0);
        String name = module.getName();
        List<String> enabled = bootLayer.getGraph().getOptions().getModuleNames(LauncherOption.ENABLE_NATIVE_ACCESS);
        return module.isInJdk() || enabled.contains(name == null ? ModuleGraph.ALL_UNNAMED : name);
    }
}
