package twinvm.runtime.natives.platform;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeMethod;

/** The library's queries about HotSpot and the operating system whose results are constant in twinvm. */
final class ConstantNatives {
    /**
     * Determines the iteration order of {@code Set.of} and {@code Map.of}. With zero, the library would seed it from
     * the clock.
     */
    private static final long COLLECTION_ORDER_SEED = 0x5EED_2545_F491L;

    private ConstantNatives() {}

    static @Nullable NativeMethod bind(GuestMethod method) {
        return switch (method.getOwner().getName()) {
            case "jdk/internal/misc/CDS" ->
                method.getName().equals("getRandomSeedForDumping")
                        ? NativeMethod.ofConstant(COLLECTION_ORDER_SEED)
                        : ignoreIfNative(method);
            // Under -esa the library compares its members with tables that only HotSpot has.
            case "java/lang/invoke/MemberName" -> bindIfNamed(method, "vminfoIsConsistent", NativeMethod.ofConstant(1));
            // With all its options off, the reader of jrt:/ opens an ordinary channel and maps only the index.
            case "jdk/internal/jimage/BasicImageReader" -> bindIfNamed(method, "isSystemProperty", NativeMethod.NO_OP);
            case "jdk/internal/misc/VM" ->
                switch (method.getName()) {
                    case "initialize", "getuid", "geteuid", "getgid", "getegid" -> NativeMethod.NO_OP;
                    default -> null;
                };
            case "jdk/internal/loader/BootLoader", "jdk/internal/misc/ScopedMemoryAccess" -> ignoreIfNative(method);
            default -> null;
        };
    }

    /** Returns {@code implementation} if {@code method} is named {@code name}, and otherwise null. */
    static @Nullable NativeMethod bindIfNamed(GuestMethod method, String name, NativeMethod implementation) {
        return method.getName().equals(name) ? implementation : null;
    }

    /** For a class whose natives only notify HotSpot of state that twinvm does not track. */
    private static @Nullable NativeMethod ignoreIfNative(GuestMethod method) {
        return method.hasAnyFlag(Opcodes.ACC_NATIVE) ? NativeMethod.NO_OP : null;
    }
}
