package twinvm.runtime.natives.platform;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The settings that the guest inherits from the host: the environment variables and the time zone. */
final class EnvironmentNatives {
    private EnvironmentNatives() {}

    static @Nullable NativeMethod bind(String name) {
        return switch (name) {
            case "environ" -> EnvironmentNatives::createEnvironmentArrays;
            case "environmentBlock" -> EnvironmentNatives::createEnvironmentBlock;
            case "getSystemTimeZoneID" ->
                call -> call.newString(TimeZone.getDefault().getID());
            case "getSystemGMTOffsetID" -> NativeMethod.NO_OP;
            default -> null;
        };
    }

    /** The Unix form: alternating names and values. */
    private static long createEnvironmentArrays(NativeCall call) {
        Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding"));
        List<String> namesAndValues = new ArrayList<>();
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            namesAndValues.add(variable.getKey());
            namesAndValues.add(variable.getValue());
        }
        return call.getObjects()
                .newArray("[[B", namesAndValues, text -> call.getObjects().newByteArray(text.getBytes(charset)));
    }

    /** The Windows form: a block of {@code name=value} strings, each terminated by a zero. */
    private static long createEnvironmentBlock(NativeCall call) {
        StringBuilder block = new StringBuilder();
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            block.append(variable.getKey())
                    .append('=')
                    .append(variable.getValue())
                    .append('\0');
        }
        return call.newString(block.toString());
    }
}
