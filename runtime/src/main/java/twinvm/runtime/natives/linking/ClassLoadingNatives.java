package twinvm.runtime.natives.linking;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.UserLoaders;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The natives of the guest's half of class loading. See {@link UserLoaders}. */
final class ClassLoadingNatives {
    private final UserLoaders userLoaders;
    private final ClassInitializer initializer;

    ClassLoadingNatives(UserLoaders userLoaders, ClassInitializer initializer) {
        this.userLoaders = userLoaders;
        this.initializer = initializer;
    }

    /** The first argument of most is a loader. */
    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "isUserLoader" -> ofBoolean(call -> getLoaderArgument(call).getKind() == ClassLoaderData.Kind.USER);
            case "find" -> call -> call.getMirror(findVisibleClass(call));
            case "findLoaded" ->
                call -> call.getMirror(getLoaderArgument(call).findLoadedClass(getInternalNameArgument(call)));
            case "recordInitiatingLoader" ->
                ofVoid(call -> getLoaderArgument(call).recordInitiatedClass(call.getClassArgument(1)));
            case "defineNamed" ->
                call -> userLoaders
                        .defineNamed(getLoaderArgument(call), parseClassArgument(call))
                        .getId();
            case "defineHidden" ->
                call -> call.getMethodArea()
                        .getDefiner()
                        .defineHidden(
                                call.getClassArgument(0),
                                parseClassArgument(call),
                                call.getBoolean(4),
                                call.getBoolean(5))
                        .getId();
            case "getClassById" -> call -> call.getMirror(call.getMethodArea().getClassById(call.getInt(0)));
            case "recordFailure" -> ofVoid(this::recordFailure);
            case "initialize" ->
                ofVoid(call -> initializer.requireInitialized(call.thread(), call.getClassArgument(0)));
            case "verify" -> ofVoid(call -> initializer.verify(call.getClassArgument(0)));
            default -> null;
        };
    }

    /** The VM's boot loader also holds the JDK's classes that the guest's boot loader must not find. */
    private @Nullable GuestClass findVisibleClass(NativeCall call) {
        ClassLoaderData loader = getLoaderArgument(call);
        GuestClass type = call.getMethodArea().findClass(loader, getInternalNameArgument(call));
        return type != null && loader.getKind() == ClassLoaderData.Kind.BOOT && !loader.isVisibleToBootLoader(type)
                ? null
                : type;
    }

    private ClassLoaderData getLoaderArgument(NativeCall call) {
        return userLoaders.getLoaderData(call.getReference(0));
    }

    private static String getInternalNameArgument(NativeCall call) {
        return call.getString(1).replace('.', '/');
    }

    /** The arguments from the second on are the expected name or null, the bytes, and where they came from. */
    private static ClassFile parseClassArgument(NativeCall call) {
        String expected = call.getReference(1) == 0 ? null : getInternalNameArgument(call);
        byte[] bytes = call.getObjects().readByteArray(call.getReference(2));
        return ClassFile.parseChecked(bytes, call.getString(3), expected);
    }

    private void recordFailure(NativeCall call) {
        GuestClass from = call.getMethodArea().getClassById(call.getInt(0));
        userLoaders.recordFailure(from, call.getString(1), call.getReference(2));
    }
}
