package twinvm.runtime.natives.lang;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.ArrayOps;

/** Reads the launcher's {@code -ea}, {@code -da}, {@code -esa} and {@code -dsa} flags, short or long. */
final class AssertionFlags {
    private static final String PACKAGE_SUFFIX = "...";

    private final List<String> flags;

    AssertionFlags(List<String> flags) {
        this.flags = flags;
    }

    /**
     * The most specific flag applies: a class, then the nearest package, then a default. Among equally specific flags,
     * the last applies.
     */
    boolean isEnabled(GuestClass type) {
        boolean enabled = false;
        int maxSpecificity = 0;
        for (String flag : flags) {
            int specificity = getSpecificity(flag, type);
            if (specificity >= maxSpecificity) {
                maxSpecificity = specificity;
                enabled = isEnabling(flag);
            }
        }
        return enabled;
    }

    /** Negative if the flag does not apply. */
    private static int getSpecificity(String flag, GuestClass type) {
        String scope = getScope(flag);
        if (scope.isEmpty()) {
            return isForSystem(flag) == (ClassLoaderData.findBuiltInLoader(type) == BuiltInLoader.BOOT) ? 0 : -1;
        }
        if (!scope.endsWith(PACKAGE_SUFFIX)) {
            return scope.equals(type.getJavaName()) ? Integer.MAX_VALUE : -1;
        }
        String name = getPackageName(scope);
        boolean applies = name.isEmpty()
                ? !type.getName().contains("/")
                : type.getJavaName().startsWith(name + ".");
        return applies ? scope.length() : -1;
    }

    private static boolean isEnabling(String flag) {
        return flag.startsWith("-e");
    }

    private static boolean isForSystem(String flag) {
        return flag.equals("-esa") || flag.equals("-dsa") || flag.endsWith("systemassertions");
    }

    private static String getScope(String flag) {
        return flag.contains(":") ? flag.substring(flag.indexOf(':') + 1) : "";
    }

    private static String getPackageName(String scope) {
        return scope.substring(0, scope.length() - PACKAGE_SUFFIX.length());
    }

    /**
     * Creates the {@code AssertionStatusDirectives} that a class loader reads before it changes any assertion status.
     */
    long createDirectives(NativeCall call) {
        GuestObjects objects = call.getObjects();
        int directives = objects.allocate(call.loadInitializedClass("java/lang/AssertionStatusDirectives"));
        Map<String, Boolean> classes = new TreeMap<>();
        Map<String, Boolean> packages = new TreeMap<>();
        for (String flag : flags) {
            String scope = getScope(flag);
            if (scope.endsWith(PACKAGE_SUFFIX)) {
                packages.put(getPackageName(scope), isEnabling(flag));
            } else if (!scope.isEmpty()) {
                classes.put(scope, isEnabling(flag));
            } else if (!isForSystem(flag)) {
                objects.setInt(directives, "deflt", isEnabling(flag) ? 1 : 0);
            }
        }
        setDirectiveArrays(call, directives, "classes", "classEnabled", classes);
        setDirectiveArrays(call, directives, "packages", "packageEnabled", packages);
        return directives;
    }

    private static void setDirectiveArrays(
            NativeCall call, int directives, String names, String values, Map<String, Boolean> map) {
        int enabled = call.getObjects().newArray("[Z", map.size());
        int index = 0;
        for (boolean value : map.values()) {
            ArrayOps.putByte(call.getMemory(), enabled, index++, value ? 1 : 0);
        }
        call.getObjects().setReference(directives, values, enabled);
        call.getObjects().setReference(directives, names, call.newStringArray(List.copyOf(map.keySet())));
    }
}
