package twinvm.runtime.natives.linking;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.invoke.MemberNames;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.linking.UserLoaders;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.Upcall;

/** Binds the natives of class loading, class initialization and method handle resolution. */
public final class LinkingNatives implements NativeBinder {
    private final GuestObjects objects;
    private final Linker linker;
    private final ClassInitializer initializer;

    public LinkingNatives(GuestObjects objects, Linker linker, ClassInitializer initializer) {
        this.objects = objects;
        this.linker = linker;
        this.initializer = initializer;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        if (!method.hasAnyFlag(Opcodes.ACC_NATIVE)) {
            return null;
        }
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case ClassInitializer.GUEST_CLASS -> bindInitialization(name);
            case UserLoaders.GUEST_CLASS -> new ClassLoadingNatives(linker.getUserLoaders(), initializer).bind(name);
            case Linker.FRAME_MONITORS ->
                name.equals("enterMonitor")
                        ? ofVoid(call -> call.thread().lockStack.enter(call.getMemory(), call.getReference(0)))
                        : ofVoid(call -> call.thread().lockStack.exit(call.getMemory(), call.getReference(0)));
            case "java/lang/invoke/MethodHandleNatives" -> bindMethodHandles(name);
            default -> null;
        };
    }

    /** The first argument of each is the id of a class. */
    private @Nullable NativeMethod bindInitialization(String name) {
        return switch (name) {
            case "begin" -> ofBoolean(call -> initializer.beginInitialization(call.thread(), getClassById(call)));
            case "getPrerequisite" -> LinkingNatives::getPrerequisiteId;
            case "runInitializer" -> ofVoid(LinkingNatives::runInitializer);
            case "end" ->
                ofVoid(call -> initializer.endInitialization(call.thread(), getClassById(call), call.getReference(1)));
            default -> null;
        };
    }

    /** Returns 0 if the index in the second argument is past the last prerequisite. */
    private static long getPrerequisiteId(NativeCall call) {
        List<GuestClass> prerequisites = ClassInitializer.findPrerequisites(getClassById(call));
        int index = call.getInt(1);
        return index < prerequisites.size() ? prerequisites.get(index).getId() : 0;
    }

    private static void runInitializer(NativeCall call) {
        GuestMethod method = getClassById(call).findDeclaredMethod(ClassInitializer.INITIALIZER);
        if (method != null) {
            throw Upcall.asTailCall(method);
        }
    }

    private static GuestClass getClassById(NativeCall call) {
        return call.getMethodArea().getClassById(call.getInt(0));
    }

    private @Nullable NativeMethod bindMethodHandles(String name) {
        MemberNames names = new MemberNames(objects, linker);
        return switch (name) {
            case "init" -> ofVoid(call -> names.initialize(call.getNonNullReference(0), call.getNonNullReference(1)));
            case "resolve" -> call -> names.resolveIfPossible(call.getNonNullReference(0), call.getBoolean(3));
            case "objectFieldOffset", "staticFieldOffset" -> call -> names.getFieldOffset(call.getNonNullReference(0));
            case "staticFieldBase" ->
                call -> initializer
                        .getStaticFields()
                        .getOrCreateStatics(names.getDeclaringClass(call.getNonNullReference(0)));
            case "setCallSiteTargetNormal", "setCallSiteTargetVolatile" ->
                ofVoid(call -> objects.setReference(call.getReference(0), "target", call.getReference(1)));
            // A resolved MemberName always has its name and type, so there is nothing to expand.
            case "expand", "getNamedCon" -> NativeMethod.NO_OP;
            default -> null;
        };
    }
}
