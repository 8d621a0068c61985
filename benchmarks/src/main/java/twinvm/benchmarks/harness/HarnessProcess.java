package twinvm.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.workbench.InputException;
import twinvm.workbench.Stop;
import twinvm.workbench.files.SerializedFile;
import twinvm.workbench.host.HostJava;

/**
 * Starts JMH in a JVM of its own. JMH uses {@code sun.misc.Unsafe}, about which the JDK warns on a stream that no
 * code can redirect; only an option on the command line keeps the warning from the user.
 */
public final class HarnessProcess {
    private static final int INTERRUPTED = Stop.Reason.INTERRUPT.exitStatus();

    private HarnessProcess() {}

    /** Runs a {@link Harness} until it ends or the calling thread is interrupted, which stays set. */
    public static void measure(BenchmarkPlan plan, Path results, Consumer<String> progress) {
        try (SerializedFile planFile = new SerializedFile(plan)) {
            Process harness = newProcessBuilder(Harness.class, List.of(planFile.getPath(), results.toString()))
                    .start();
            CompletableFuture<Void> reporting = CompletableFuture.runAsync(
                    () -> harness.inputReader().lines().forEach(progress), HarnessProcess::startDaemon);
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> harness.errorReader().lines().collect(Collectors.joining("\n")), HarnessProcess::startDaemon);
            int status = awaitExit(harness);
            if (status == Harness.INPUT_ERROR_STATUS) {
                throw new InputException(errors.join());
            } else if (status == 0) {
                reporting.join();
            } else if (status != INTERRUPTED) {
                throw new IllegalStateException("The harness ended with status " + status + ":\n" + errors.join());
            }
        } catch (IOException e) {
            throw new InputException("The benchmark harness", e);
        }
    }

    /** Runs JMH's own {@code main} on this process's streams, with counts as secondary results. */
    public static int runJmh(List<String> options) {
        List<String> arguments = new ArrayList<>(List.of("-prof", CountingProfiler.class.getName()));
        arguments.addAll(options);
        try {
            return awaitExit(newProcessBuilder(org.openjdk.jmh.Main.class, arguments)
                    .inheritIO()
                    .start());
        } catch (IOException e) {
            throw new InputException("JMH", e);
        }
    }

    private static ProcessBuilder newProcessBuilder(Class<?> mainClass, List<String> arguments) {
        List<String> vmOptions = new ArrayList<>(List.of("--sun-misc-unsafe-memory-access=allow"));
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("jmh."))
                .forEach(key -> vmOptions.add("-D" + key + "=" + System.getProperty(key)));
        return HostJava.newForkBuilder(vmOptions, mainClass, arguments);
    }

    /** After an interrupt the process is terminated, not killed, so that it deletes its temporary files. */
    private static int awaitExit(Process process) {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            // The parent goes first, or it would record its dead fork as a failure and start the next.
            List<ProcessHandle> forks = process.descendants().toList();
            process.destroy();
            process.onExit().join();
            forks.forEach(ProcessHandle::destroyForcibly);
            Thread.currentThread().interrupt();
            return INTERRUPTED;
        }
    }

    private static void startDaemon(Runnable reader) {
        Thread thread = new Thread(reader, "harness output");
        thread.setDaemon(true);
        thread.start();
    }
}
