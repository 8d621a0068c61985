package twinvm.workbench.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/** A run of a program on the host's {@code java}, as the reference for a guest's behaviour. */
public final class HostRun {
    private final OpenProgram program;
    private final RunSettings settings;
    private final List<String> flags;

    /** Forwards those of the guest's flags that have the same meaning for HotSpot. */
    public HostRun(OpenProgram program, RunSettings settings) {
        this(program, settings, HostFlags.selectCompatibleFlags(settings.flags()));
    }

    public HostRun(OpenProgram program, RunSettings settings, List<String> flags) {
        this.flags = flags;
        this.program = program;
        this.settings = settings;
    }

    /** Why the host's {@code java} cannot start the program, or null if it can. */
    public static @Nullable String findUnsupportedReason(OpenProgram program) {
        if (program.isDalvik()) {
            return "java cannot run Dalvik code";
        }
        if (!Charset.forName(System.getProperty("native.encoding")).newEncoder().canEncode(program.mainClass())) {
            return "java cannot be given the name " + program.mainClass() + " in this locale";
        }
        return null;
    }

    /** The exit status; empty after a timeout or an interrupt. */
    public OptionalInt run(File in, OutputStream out, OutputStream err) throws IOException {
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            List<String> arguments = new ArrayList<>(List.of("-XX:+UseSerialGC"));
            if (flags.stream().anyMatch(flag -> flag.startsWith("-Djava.system.class.loader="))) {
                // HotSpot would otherwise warn on standard output that it cannot use its class data archive.
                arguments.add("-Xshare:off");
            }
            if (flags.stream().anyMatch(flag -> flag.contains("RAMPercentage="))) {
                // The guest's percentages are of this much, not of the host's memory.
                arguments.add("-XX:MaxRAM=4g");
            }
            arguments.addAll(flags);
            HostLaunch launch = HostLaunch.prepare(program, directory.resolve("classes.jar"));
            arguments.addAll(launch.vmOptions());
            arguments.addAll(List.of("-cp", launch.classPath()));
            arguments.addAll(
                    launch.mainModule() == null
                            ? List.of(program.mainClass())
                            : List.of("--module", launch.mainModule() + "/" + program.mainClass()));
            arguments.addAll(settings.arguments());
            Process process =
                    HostJava.newProcessBuilder(arguments).redirectInput(in).start();
            var copies = CompletableFuture.allOf(
                    copyAsync(process.getInputStream(), out), copyAsync(process.getErrorStream(), err));
            OptionalInt status = HostJava.awaitExit(process, settings.timeout());
            if (status.isPresent()) {
                copies.join();
            }
            return status;
        }
    }

    private static CompletableFuture<Void> copyAsync(InputStream from, OutputStream to) {
        Runnable transfer = () -> {
            try (from) {
                from.transferTo(to);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        return CompletableFuture.runAsync(transfer, task -> new Thread(task, "output of java").start());
    }
}
