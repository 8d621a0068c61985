package twinvm.guest.system;

import java.util.Properties;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.util.StaticProperty}, which is initialized lazily and must not see changed
 * properties.
 */
final class StaticPropertySubstitution {
    private StaticPropertySubstitution() {}

    @Substitute
    static @Nullable String getProperty(Properties current, String key) {
        return VmSubstitution.getSavedProperty(key);
    }

    @Substitute
    static @Nullable String getProperty(Properties current, String key, @Nullable String fallback) {
        String value = VmSubstitution.getSavedProperty(key);
        return value == null ? fallback : value;
    }
}
