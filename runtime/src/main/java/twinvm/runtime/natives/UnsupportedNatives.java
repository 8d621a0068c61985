package twinvm.runtime.natives;

import java.util.List;
import java.util.Map;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.GuestFault;

/** What a program gets for calling a native that twinvm lacks: an error that names the missing feature. */
final class UnsupportedNatives {
    /** The first prefix of the native's class that matches gives the feature. */
    private static final List<Map.Entry<String, String>> FEATURES = List.of(
            Map.entry("java/lang/Process", "processes"),
            Map.entry("java/net/", "sockets and networking"),
            Map.entry("sun/net/", "sockets and networking"),
            Map.entry("jdk/net/", "sockets and networking"),
            Map.entry("sun/nio/ch/", "sockets, selectors and pipes"),
            Map.entry("java/util/prefs/", "java.util.prefs"),
            Map.entry("java/awt/", "AWT and Swing"),
            Map.entry("sun/awt/", "AWT and Swing"),
            Map.entry("sun/java2d/", "AWT and Swing"),
            Map.entry("sun/font/", "AWT and Swing"),
            Map.entry("com/sun/media/", "sound"),
            Map.entry("sun/management/", "this part of java.lang.management"),
            Map.entry("com/sun/management/", "this part of java.lang.management"),
            Map.entry("com/sun/security/auth/module/", "operating system logins"),
            Map.entry("jdk/jfr/", "Flight Recorder"),
            Map.entry("jdk/internal/foreign/", "foreign function calls"),
            Map.entry("jdk/internal/vm/vector/", "the Vector API"));

    private UnsupportedNatives() {}

    static GuestFault createError(GuestMethod method) {
        return new GuestFault(
                UnsatisfiedLinkError.class,
                "twinvm does not support " + describeFeature(method.getOwner()) + ": " + method.getOwner() + "."
                        + method.getName());
    }

    private static String describeFeature(GuestClass type) {
        if (type.getLoader().getKind() != ClassLoaderData.Kind.BOOT) {
            return "native code (JNI)";
        }
        for (Map.Entry<String, String> feature : FEATURES) {
            if (type.getName().startsWith(feature.getKey())) {
                return feature.getValue();
            }
        }
        return "this native method of the JDK";
    }
}
