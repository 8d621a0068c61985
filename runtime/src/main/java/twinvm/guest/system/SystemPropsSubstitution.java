package twinvm.guest.system;

import java.util.HashMap;
import java.util.Map;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code jdk.internal.util.SystemProps}: the host has already determined the platform's properties. */
final class SystemPropsSubstitution {
    private SystemPropsSubstitution() {}

    @Substitute
    static Map<String, String> initProperties() {
        String[] pairs = VmSubstitution.getInitialKeysAndValues();
        Map<String, String> properties = new HashMap<>(pairs.length);
        for (int i = 0; i < pairs.length; i += 2) {
            properties.put(pairs[i], pairs[i + 1]);
        }
        return properties;
    }
}
