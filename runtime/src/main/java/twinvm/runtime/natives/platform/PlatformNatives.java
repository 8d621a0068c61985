package twinvm.runtime.natives.platform;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeMethod;

/** Binds the natives through which the library queries its platform and the VM's configuration. */
public final class PlatformNatives implements NativeBinder {
    /** In any class, these natives only set up JNI. */
    private static final Set<String> JNI_INITIALIZERS = Set.of("registerNatives", "initIDs", "initNative");

    private final SystemPropertyNatives propertyNatives;
    private final List<String> vmFlags;
    private final LongSupplier maxDirectBytes;

    /** {@code properties} are the {@code -D} flags. {@code vmFlags} is the result of {@code RuntimeMXBean.getInputArguments}. */
    public PlatformNatives(Map<String, String> properties, List<String> vmFlags, LongSupplier maxDirectBytes) {
        this.propertyNatives = new SystemPropertyNatives(properties);
        this.vmFlags = vmFlags;
        this.maxDirectBytes = maxDirectBytes;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String name = method.getName();
        if (method.hasAnyFlag(Opcodes.ACC_NATIVE) && JNI_INITIALIZERS.contains(name)) {
            return NativeMethod.NO_OP;
        }
        NativeMethod implementation = switch (method.getOwner().getName()) {
            case "jdk/internal/misc/VM" -> bindConfiguration(name);
            case "java/lang/ProcessEnvironment", "java/util/TimeZone" -> EnvironmentNatives.bind(name);
            case "twinvm/guest/text/HostLocales" -> new LocaleNatives().bind(name);
            default -> UnsupportedFeatureNatives.bind(method);
        };
        return implementation != null ? implementation : ConstantNatives.bind(method);
    }

    private @Nullable NativeMethod bindConfiguration(String name) {
        return switch (name) {
            case "getRuntimeArguments" -> call -> call.newStringArray(vmFlags);
            case "getMaxDirectBytes" -> _ -> maxDirectBytes.getAsLong();
            default -> propertyNatives.bind(name);
        };
    }
}
