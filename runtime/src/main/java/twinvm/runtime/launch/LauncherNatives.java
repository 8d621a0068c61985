package twinvm.runtime.launch;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.natives.threads.ThreadNatives;
import twinvm.runtime.threads.Upcall;

/** The natives of the guest's half of the {@link Launcher}. */
final class LauncherNatives implements NativeBinder {
    private @Nullable String uncaughtInMain;

    @Nullable
    String getUncaughtInMain() {
        return uncaughtInMain;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String className = method.getOwner().getName();
        if (!className.equals(Launcher.BOOT_CLASS) && !className.equals(Launcher.GUEST_CLASS)) {
            return null;
        }
        return switch (method.getName()) {
            case "newMainThread" -> ThreadNatives::allocateCurrentThread;
            case "construct" -> ThreadNatives::constructThread;
            case "initialize" -> ofVoid(call -> call.loadInitializedClass(call.getString(0)));
            case "invokeMain" -> LauncherNatives::invokeMain;
            case "recordUncaught" ->
                ofVoid(call ->
                        uncaughtInMain = ExceptionFormatter.formatSummary(call.getObjects(), call.getReference(0)));
            case "mayHaveHooks" ->
                ofBoolean(call -> call.getMethodArea().getBootLoader().findLoadedClass("java/lang/Shutdown") != null);
            default -> null;
        };
    }

    /** The arguments are the id of the main class, the id of its main method, and the {@code String[]}. */
    private static long invokeMain(NativeCall call) {
        call.requireInitialized(call.getMethodArea().getClassById(call.getInt(0)));
        GuestMethod main = call.getMethodArea().getMethodById(call.getInt(1));
        throw main.getArgumentSlotCount() == 0
                ? Upcall.asTailCall(main)
                : Upcall.asTailCall(main, call.getReference(2));
    }
}
