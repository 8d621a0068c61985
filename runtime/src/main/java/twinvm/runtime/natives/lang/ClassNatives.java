package twinvm.runtime.natives.lang;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.ops.TypeOps;
import twinvm.runtime.threads.Upcall;

/**
 * The natives of {@code Class} that read a property of the class. {@code natives.reflect} has those for its members.
 */
final class ClassNatives {
    private ClassNatives() {}

    static @Nullable NativeMethod bind(String name, AssertionFlags assertionFlags) {
        return switch (name) {
            case "isInstance" ->
                ofBoolean(call -> TypeOps.isInstance(
                        call.getMethodArea(), call.getMemory(), call.getReference(1), call.getClassArgument(0)));
            case "isAssignableFrom" ->
                ofBoolean(call -> call.getClassArgument(1).isSubtypeOf(call.getClassArgument(0)));
            case "isInterface" -> ofBoolean(call -> call.getClassArgument(0).isInterface());
            case "isArray" -> ofBoolean(call -> call.getClassArgument(0).isArray());
            case "isPrimitive" -> ofBoolean(call -> call.getClassArgument(0).isPrimitive());
            case "isHidden" -> ofBoolean(call -> call.getClassArgument(0).getHost() != null);
            case "getModifiers" -> call -> call.getObjects().getInt(call.getReference(0), "modifiers");
            case "getClassAccessFlagsRaw0" -> ClassNatives::getAccessFlags;
            case "getClassFileVersion0" -> call -> getFileVersion(call.getClassArgument(0));
            case "initClassName" -> ClassNatives::initializeName;
            case "getSuperclass" ->
                call -> call.getClassArgument(0).isInterface()
                        ? 0
                        : call.getMirror(call.getClassArgument(0).getSuperclass());
            case "getInterfaces0" ->
                call -> call.getObjects()
                        .newArray("[Ljava/lang/Class;", call.getClassArgument(0).getInterfaces(), call::getMirror);
            case "hasStaticInitializer" -> ofBoolean(ClassNatives::hasInitializer);
            case "getPrimitiveClass" -> ClassNatives::getPrimitiveClass;
            case "desiredAssertionStatus0" -> ofBoolean(call -> assertionFlags.isEnabled(call.getClassArgument(0)));
            case "invokeEnumValues" -> ClassNatives::getEnumValues;
            case "getBuiltInLoaderIndex" ->
                call -> ClassLoaderData.findBuiltInLoader(call.getClassArgument(0)) instanceof BuiltInLoader loader
                        ? loader.ordinal()
                        : -1;
            case "findCreatedLoader" ->
                call -> call.getClassArgument(0).getLoader().getObject().ref;
            case "getBootModuleName" ->
                call -> {
                    GuestModule module = ClassLoaderData.getModule(call.getClassArgument(0));
                    return call.newString(module.isInBootLayer() ? module.getName() : null);
                };
            default -> null;
        };
    }

    /** The flags in the class file's header, which for a nested class differ from its modifiers. */
    static long getAccessFlags(NativeCall call) {
        return (char) call.getClassArgument(0).getNode().access;
    }

    /** The minor version is in the high half. A class without a class file has the version of Java 25. */
    private static int getFileVersion(GuestClass type) {
        int version = type.getNode().version;
        return version != 0 ? version : Opcodes.V25;
    }

    private static boolean hasInitializer(NativeCall call) {
        return call.getClassArgument(0).findDeclaredMethod("<clinit>()V") != null;
    }

    private static long initializeName(NativeCall call) {
        int name = call.getStrings().intern(call.getClassArgument(0).getJavaName());
        call.getObjects().setReference(call.getReference(0), "name", name);
        return name;
    }

    private static long getPrimitiveClass(NativeCall call) {
        String descriptor = switch (call.getString(0)) {
            case "boolean" -> "Z";
            case "long" -> "J";
            default -> String.valueOf(Character.toUpperCase(call.getString(0).charAt(0)));
        };
        MethodArea methodArea = call.getMethodArea();
        return call.getMirror(methodArea.loadDescriptor(methodArea.getBootLoader(), descriptor));
    }

    /** Calls an enum's {@code values()}, or gives null if it has none. */
    private static long getEnumValues(NativeCall call) {
        GuestClass type = call.getClassArgument(0);
        GuestMethod values = type.findDeclaredMethod("values()[" + type.getDescriptor());
        if (values == null || !values.hasAnyFlag(Opcodes.ACC_STATIC)) {
            return 0;
        }
        call.requireInitialized(type);
        throw Upcall.asTailCall(values);
    }
}
