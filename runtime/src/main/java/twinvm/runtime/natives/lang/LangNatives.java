package twinvm.runtime.natives.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeMethod;

/** Binds the natives of {@code java.lang}: dispatches on the class of a method to the group that implements it. */
public final class LangNatives implements NativeBinder {
    private final ObjectNatives objectNatives;
    private final SystemNatives systemNatives;
    private final Backtraces backtraces;
    private final AssertionFlags assertionFlags;

    /** {@code assertionFlags} are the launcher's {@code -ea} and {@code -da} flags, in order. */
    public LangNatives(
            MethodArea methodArea,
            HostEnvironment hostEnvironment,
            List<String> assertionFlags,
            int processorCount,
            int maxStackTraceDepth) {
        this.objectNatives = new ObjectNatives(hostEnvironment);
        this.systemNatives = new SystemNatives(hostEnvironment, objectNatives, processorCount);
        this.backtraces = new Backtraces(methodArea, maxStackTraceDepth);
        this.assertionFlags = new AssertionFlags(assertionFlags);
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case "java/lang/Object" -> objectNatives.bind(name);
            case "java/lang/Class", "java/io/ObjectStreamClass" -> ClassNatives.bind(name, assertionFlags);
            case "java/lang/ClassLoader" -> name.equals("retrieveDirectives") ? assertionFlags::createDirectives : null;
            case "java/lang/System", "java/lang/Runtime", "java/lang/Shutdown" -> systemNatives.bind(name);
            case "java/lang/String" ->
                name.equals("intern") ? call -> call.getStrings().intern(call.getReference(0)) : null;
            case "java/lang/Float", "java/lang/Double" -> MathNatives.bindBitCast(method);
            case "java/lang/Math" -> MathNatives.bind(method);
            case "java/lang/StrictMath" -> MathNatives.bindStrict(method);
            case "java/lang/Throwable", "java/lang/StackTraceElement" -> backtraces.bind(method);
            case "jdk/internal/reflect/Reflection", "jdk/internal/misc/VM", CallerNatives.STACK_WALK ->
                CallerNatives.bind(name);
            default -> null;
        };
    }
}
