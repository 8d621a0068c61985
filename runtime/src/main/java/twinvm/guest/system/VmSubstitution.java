package twinvm.guest.system;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.misc.VM}, which reads the initial system properties from the host instead of saving a
 * copy.
 */
public final class VmSubstitution {
    @Alias
    private static final int SYSTEM_LOADER_INITIALIZING = 3;

    private static final int FULLY_BOOTED = 4;

    @Alias
    private static int initLevel;

    private VmSubstitution() {}

    @Alias
    public static native boolean isBooted();

    public static void markSystemLoaderInitializing() {
        initLevel = SYSTEM_LOADER_INITIALIZING;
    }

    public static void markBooted() {
        initLevel = FULLY_BOOTED;
    }

    @Substitute
    public static @Nullable String getSavedProperty(String key) {
        return getInitialProperty(key);
    }

    /** The initial value of a property as {@code System.getProperty} returns it: null for one that is private to the library. */
    static @Nullable String getPublicProperty(String key) {
        return getInitialPublicProperty(key);
    }

    @InterceptReads("savedProps")
    private static Map<String, String> getSavedPropertiesOnDemand() {
        return SystemPropsSubstitution.initProperties();
    }

    @InterceptReads("directMemory")
    private static native long getMaxDirectBytes();

    private static native @Nullable String getInitialProperty(String key);

    private static native @Nullable String getInitialPublicProperty(String key);

    static native String[] getInitialKeysAndValues();
}
