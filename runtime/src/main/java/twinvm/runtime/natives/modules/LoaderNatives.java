package twinvm.runtime.natives.modules;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.modules.BootLayer;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.modules.LauncherOption;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The natives through which the guest's built-in class loaders delegate to the VM. */
final class LoaderNatives {
    private final BootLayer bootLayer;
    private final ClassSource classPath;

    LoaderNatives(BootLayer bootLayer, ClassSource classPath) {
        this.bootLayer = bootLayer;
        this.classPath = classPath;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "register" -> ofVoid(call -> getApplicationLoader(call).getObject().ref = call.getReference(0));
            case "areCreated" ->
                NativeMethod.ofBoolean(call -> getApplicationLoader(call).getObject().ref != 0);
            case "findClass" ->
                call -> call.getMirror(findClass(call, BuiltInLoader.values()[call.getInt(0)], call.getString(1)));
            case "getOneClassPerPackage" -> LoaderNatives::getOneClassPerPackage;
            case "readClassFile" -> this::readClassFile;
            case "isPreviewEnabled" ->
                NativeMethod.ofBoolean(call -> bootLayer.getGraph().getOptions().has(LauncherOption.ENABLE_PREVIEW));
            case "newPlaceholder" ->
                call -> call.getObjects().allocate(call.getMethodArea().loadLibraryClass("java/lang/ClassLoader"));
            default -> null;
        };
    }

    private static ClassLoaderData getApplicationLoader(NativeCall call) {
        return call.getMethodArea().getApplicationLoader();
    }

    /** The platform loader finds the classes of every module in the boot layer, whichever loader defines it. */
    private @Nullable GuestClass findClass(NativeCall call, BuiltInLoader loader, String binaryName) {
        if (binaryName.contains("/") || binaryName.startsWith("[")) {
            return null;
        }
        MethodArea methodArea = call.getMethodArea();
        String name = binaryName.replace('.', '/');
        String packageName = GuestClass.getPackageName(name).replace('/', '.');

        GuestModule module = bootLayer.findModuleOfPackage(packageName);
        boolean isVisible = switch (loader) {
            case BOOT -> module != null && module.getBuiltInLoader() == BuiltInLoader.BOOT;
            case PLATFORM -> module != null;
            case APPLICATION -> true;
        };
        GuestClass type = isVisible ? methodArea.findClass(getApplicationLoader(call), name) : null;
        // A class that the library has defined in the boot loader, such as a proxy, is in none of the JDK's packages.
        return type == null && bootLayer.findJdkModule(packageName) == null
                ? methodArea.getBootLoader().findLoadedClass(name)
                : type;
    }

    private static long getOneClassPerPackage(NativeCall call) {
        BuiltInLoader loader = BuiltInLoader.values()[call.getInt(0)];
        String requested = call.getStringOrNull(1);
        Map<String, GuestClass> classesByPackage = new TreeMap<>();
        for (ClassLoaderData definer : List.of(call.getMethodArea().getBootLoader(), getApplicationLoader(call))) {
            for (GuestClass type : definer.getDefinedClasses()) {
                String packageName = GuestClass.getPackageName(type.getName()).replace('/', '.');
                if ((requested == null || requested.equals(packageName))
                        && !(type.isArray() || type.isPrimitive() || type.isGenerated())
                        && ClassLoaderData.findBuiltInLoader(type) == loader) {
                    classesByPackage.putIfAbsent(packageName, type);
                }
            }
        }
        return call.getObjects()
                .newArray("[Ljava/lang/Class;", List.copyOf(classesByPackage.values()), call::getMirror);
    }

    /** A program that was compiled in memory has class files that no directory holds. */
    private long readClassFile(NativeCall call) {
        String name = call.getString(0);
        return !getApplicationLoader(call).getModuleOfClass(name).isInBootLayer()
                        && classPath.findClass(name) instanceof ClassFile file
                ? call.getObjects().newByteArray(file.getBytes())
                : 0;
    }
}
