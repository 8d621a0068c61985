package twinvm.runtime.launch;

import java.util.List;
import java.util.Map;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.modules.BootLayer;

/**
 * What describes the program to the class library. The {@link Launcher} adds the program's launcher options to the
 * last three, which natives read.
 *
 * @param properties the system properties
 * @param flags the result of {@code RuntimeMXBean.getInputArguments}
 */
public record LaunchConfiguration(
        ClassSource classPath, BootLayer bootLayer, Map<String, String> properties, List<String> flags) {}
