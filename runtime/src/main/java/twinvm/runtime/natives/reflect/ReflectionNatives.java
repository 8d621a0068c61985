package twinvm.runtime.natives.reflect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.BytecodeAnalysis;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.natives.lang.Backtraces;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.SourcePosition;
import twinvm.runtime.threads.VisibleFrames;

/** Binds the natives of core reflection, and the one that computes the message of a {@link NullPointerException}. */
public final class ReflectionNatives implements NativeBinder {
    /** Enough for the constructors of a {@link NullPointerException}, the stub that calls them, and its caller. */
    private static final int RAISED_EXCEPTION_FRAMES = 16;

    private final MemberNatives members;
    private final NestingNatives nesting;
    private final BytecodeAnalysis nullPointerAnalysis;

    /** By method and bytecode offset. Computing one parses and analyses the whole method. */
    private final Map<GuestMethod, Map<Integer, Optional<String>>> nullMessages = new WeakHashMap<>();

    /** {@code nullPointerAnalysis} writes the messages of the {@link NullPointerException}s that instructions raise. */
    public ReflectionNatives(
            GuestObjects objects, Linker linker, ClassInitializer initializer, BytecodeAnalysis nullPointerAnalysis) {
        this.members = new MemberNatives(objects, linker, initializer);
        this.nesting = new NestingNatives(linker);
        this.nullPointerAnalysis = nullPointerAnalysis;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        if (!method.hasAnyFlag(Opcodes.ACC_NATIVE)) {
            return null;
        }
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case "java/lang/Class", "jdk/internal/reflect/Reflection" -> {
                NativeMethod bound = nesting.bind(name);
                yield bound != null ? bound : members.bind(method);
            }
            case "java/lang/reflect/Executable", "java/lang/reflect/Field", "jdk/internal/reflect/ConstantPool" ->
                members.bind(method);
            case "java/lang/reflect/Array" -> ArrayNatives.bind(method);
            case InvokerStubs.GUEST_CLASS -> InvokerStubs::getStubId;
            case "java/lang/NullPointerException" -> this::explainNull;
            default -> null;
        };
    }

    /** Only an exception that an instruction raised has a detailed message, and the VM constructs those in a stub. */
    private long explainNull(NativeCall call) {
        List<SourcePosition> trace = Backtraces.decode(
                call.thread(), call.getObjects().getInt(call.getReference(0), "backtrace"), RAISED_EXCEPTION_FRAMES);
        if (trace.size() < 2 || !trace.get(0).method().getName().equals("raise")) {
            return 0;
        }
        SourcePosition position = trace.get(1);
        return position.offset() >= 0
                        && !position.method().hasAnyFlag(Opcodes.ACC_NATIVE)
                        && !VisibleFrames.isHidden(position.method())
                ? call.newString(findNullMessage(position.method(), position.offset()))
                : 0;
    }

    private @Nullable String findNullMessage(GuestMethod method, int offset) {
        return nullMessages
                .computeIfAbsent(method, _ -> new HashMap<>())
                .computeIfAbsent(offset, _ -> Optional.ofNullable(nullPointerAnalysis.explainNull(method, offset)))
                .orElse(null);
    }
}
