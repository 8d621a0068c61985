package twinvm.runtime.natives.platform;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.natives.NativeMethod;

/**
 * The initial system properties of a guest: the host's description of the platform, twinvm's own name, and the
 * {@code -D} flags. They are read on demand, so the class path may be set after the VM has booted.
 */
final class SystemPropertyNatives {
    /** The properties that the guest inherits. The host's other properties configure twinvm, not the program. */
    private static final List<String> HOST_KEYS = List.of("""
            java.home java.io.tmpdir java.library.path sun.boot.library.path java.class.version \
            java.version java.version.date java.runtime.name java.runtime.version \
            java.vendor java.vendor.url java.vendor.url.bug java.vendor.version \
            java.specification.name java.specification.vendor java.specification.version \
            java.specification.maintenance.version java.vm.version \
            java.vm.specification.name java.vm.specification.vendor java.vm.specification.version \
            os.name os.arch os.version sun.arch.data.model sun.cpu.endian jdk.debug \
            file.separator path.separator line.separator user.dir user.home user.name \
            user.language user.script user.country user.variant \
            user.language.format user.script.format user.country.format user.variant.format \
            user.language.display user.script.display user.country.display user.variant.display \
            file.encoding native.encoding sun.jnu.encoding sun.io.unicode.encoding \
            stdin.encoding stdout.encoding stderr.encoding sun.stdout.encoding sun.stderr.encoding""".split(" "));

    private static final Map<String, String> VM_PROPERTIES = Map.of(
            "java.vm.name", "twinvm",
            "java.vm.vendor", "twinvm",
            "java.vm.info", "interpreted mode",
            "sun.java.launcher", "SUN_STANDARD",
            "java.class.path", "",
            "java.awt.headless", "true");

    /** The library reads these through {@code VM.getSavedProperty}, and omits them from the system properties. */
    private static final Set<String> PRIVATE_KEYS = Set.of(
            "java.lang.Integer.IntegerCache.high",
            "sun.nio.MaxDirectMemorySize",
            "sun.nio.PageAlignDirectMemory",
            "sun.java.launcher.diag",
            "jdk.boot.class.path.append");

    /** The {@code -D} flags. */
    private final Map<String, String> overrides;

    SystemPropertyNatives(Map<String, String> overrides) {
        this.overrides = overrides;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getInitialProperty" -> call -> call.newString(findValue(call.getString(0)));
            case "getInitialPublicProperty" ->
                call -> PRIVATE_KEYS.contains(call.getString(0)) ? 0 : call.newString(findValue(call.getString(0)));
            case "getInitialKeysAndValues" -> call -> call.newStringArray(getKeysAndValues());
            default -> null;
        };
    }

    private @Nullable String findValue(String key) {
        String value = overrides.getOrDefault(key, VM_PROPERTIES.get(key));
        if (value == null && (key.equals("stdout.encoding") || key.equals("stderr.encoding"))) {
            value = overrides.get("sun." + key);
        }
        if (key.equals("file.encoding") && "COMPAT".equals(value)) {
            return findValue("native.encoding");
        }
        return value == null && HOST_KEYS.contains(key) && !isOverridden(key) ? System.getProperty(key) : value;
    }

    /** A flag such as {@code -Duser.language=de} also overrides the host's {@code user.language.format}. */
    private boolean isOverridden(String key) {
        return (key.endsWith(".format") || key.endsWith(".display"))
                && overrides.containsKey(key.substring(0, key.lastIndexOf('.')));
    }

    private List<String> getKeysAndValues() {
        Set<String> keys = new TreeSet<>(HOST_KEYS);
        keys.addAll(VM_PROPERTIES.keySet());
        keys.addAll(overrides.keySet());
        List<String> pairs = new ArrayList<>();
        for (String key : keys) {
            String value = findValue(key);
            if (value != null) {
                pairs.add(key);
                pairs.add(value);
            }
        }
        return pairs;
    }
}
