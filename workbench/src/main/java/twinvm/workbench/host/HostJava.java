package twinvm.workbench.host;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts every child JVM, with the {@code java} that twinvm itself runs on. */
public final class HostJava {
    private HostJava() {}

    /** The {@code java} command of the JDK in {@code home}. */
    public static String getLauncher(Path home) {
        return home.resolve("bin", "java").toString();
    }

    /** A process with these launcher arguments, not yet started. */
    public static ProcessBuilder newProcessBuilder(List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(getLauncher(Path.of(System.getProperty("java.home"))));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    /** A process that runs {@code mainClass}, with this JVM's class path and module path as its class path. */
    public static ProcessBuilder newForkBuilder(List<String> vmOptions, Class<?> mainClass, List<String> arguments) {
        String classPath = Stream.of("java.class.path", "jdk.module.path")
                .map(key -> System.getProperty(key, ""))
                .filter(path -> !path.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> launcherArguments = new ArrayList<>(vmOptions);
        launcherArguments.addAll(List.of("-cp", classPath, mainClass.getName()));
        launcherArguments.addAll(arguments);
        return newProcessBuilder(launcherArguments);
    }

    /** The exit status. After {@code timeout} or an interrupt it is empty, and the process has been killed. */
    public static OptionalInt awaitExit(Process process, @Nullable Duration timeout) {
        try {
            if (process.waitFor(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                return OptionalInt.of(process.exitValue());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.destroyForcibly().onExit().join();
        return OptionalInt.empty();
    }
}
