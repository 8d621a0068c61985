package twinvm.guest.system;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A view of the system properties that the VM started with. It supports only {@code getProperty}. */
final class InitialProperties extends Properties {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable String getProperty(String key) {
        return VmSubstitution.getSavedProperty(key);
    }
}
