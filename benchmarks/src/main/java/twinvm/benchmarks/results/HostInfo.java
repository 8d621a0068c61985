package twinvm.benchmarks.results;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The computer and the JVM that twinvm's VMs ran on.
 *
 * @param flags options given to that JVM; none by default
 */
public record HostInfo(String processor, int cores, String system, String java, List<String> flags) {
    private static final Path LINUX_PROCESSORS = Path.of("/proc/cpuinfo");

    /** Validates the components, which may come from a file. */
    public HostInfo {
        Stream.of(processor, system, java).forEach(Objects::requireNonNull);
        flags = List.copyOf(flags);
    }

    /** This computer and this JVM. */
    public static HostInfo ofCurrentProcess(List<String> flags) {
        return new HostInfo(
                readProcessorName().orElse(System.getProperty("os.arch")),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.version"),
                System.getProperty("java.vm.name") + " " + Runtime.version(),
                flags);
    }

    /** Whether the load average exceeds the processor count, so that a fork would share a processor. */
    public static boolean isBusy() {
        OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
        return system.getSystemLoadAverage() > system.getAvailableProcessors();
    }

    /** Java has no API for it. */
    private static Optional<String> readProcessorName() {
        try (Stream<String> lines = Files.lines(LINUX_PROCESSORS)) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** One line for a report. */
    public String describe() {
        return (processor + ", " + cores + " cores; " + system + "; " + java + " " + String.join(" ", flags)).strip();
    }
}
