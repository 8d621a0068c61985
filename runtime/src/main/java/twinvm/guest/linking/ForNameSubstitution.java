package twinvm.guest.linking;

import java.security.ProtectionDomain;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.Class}, to find a class by its name. */
final class ForNameSubstitution {
    @Alias
    @Nullable
    ProtectionDomain protectionDomain;

    @Alias
    @Nullable
    Object classData;

    private ForNameSubstitution() {}

    @Substitute
    static Class<?> forName0(String name, boolean initialize, @Nullable ClassLoader loader, @Nullable Class<?> caller)
            throws ClassNotFoundException {
        Class<?> type = ClassLoading.forName(Objects.requireNonNull(name), loader);
        if (initialize) {
            ClassLoading.initialize(type);
        }
        return type;
    }
}
