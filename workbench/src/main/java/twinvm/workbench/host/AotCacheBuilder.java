package twinvm.workbench.host;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import twinvm.runtime.cache.CacheDirectory;
import twinvm.workbench.files.FilePaths;

/**
 * Creates an {@link AotCache}: one JVM records a training run, a second assembles the cache, a third checks it, and a
 * rename publishes it. A file lock, which ends with its process, admits one builder to a directory.
 */
final class AotCacheBuilder {
    /** How long after a failure no command starts another builder. */
    private static final Duration RETRY_DELAY = Duration.ofDays(1);

    /**
     * The host compiles a trained method early, at the tier that it reached in training. Tier 1 is final and does not
     * profile, which suits javac, class loading and translation. Generated code has no training data, and reaches C2.
     */
    private static final String TRAINING_TIER_FLAG = "-XX:TieredStopAtLevel=1";

    /** What a long run spends its time in must reach C2, so it is not compiled in training and gets no trained tier. */
    private static final List<String> UNTRAINED_METHODS = List.of(
            "*SwitchLoop_*::run",
            "*SuperLoop_*::run",
            "twinvm.dispatch.jit.CompilationUnit$SlowPath::*",
            "twinvm.dispatch.jit.Deoptimizer::*",
            "twinvm.runtime.gc.*::*",
            "twinvm.runtime.heap.*::*",
            "twinvm.runtime.natives.lang.ArrayCopy::*",
            "twinvm.runtime.natives.unsafe.*::*",
            "twinvm.runtime.objects.PackedBytes::*",
            "twinvm.runtime.threads.ThreadStacks::unwind",
            "twinvm.runtime.threads.TrapHandler::handle*");

    private static final Duration STEP_TIMEOUT = Duration.ofMinutes(30);
    private static final String WORK_DIRECTORY_PREFIX = "aot-training-";

    /** Of a process that SIGHUP, SIGINT or SIGTERM ended. That is no failure, so the next command tries again. */
    private static final List<Integer> TERMINATED_STATUSES = List.of(129, 130, 143);

    /** An agent or a log file that the user gives twinvm must not be given to these JVMs too. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private final Path file;
    private final Path jar;
    private final String trainingClass;
    private final List<String> sharedFlags;
    private final Path failureLog;

    /** For the jar that this JVM runs. */
    AotCacheBuilder(Path file, String trainingClass, List<String> sharedFlags) {
        this(file, Path.of(System.getProperty("java.class.path")), trainingClass, sharedFlags);
    }

    AotCacheBuilder(Path file, Path jar, String trainingClass, List<String> sharedFlags) {
        this.file = file;
        this.jar = jar;
        this.trainingClass = trainingClass;
        this.sharedFlags = sharedFlags;
        failureLog = Path.of(file + ".log");
    }

    /** Takes the cache's file, the training class and the shared flags. */
    public static void main(String[] args) throws IOException {
        new AotCacheBuilder(Path.of(args[0]), args[1], List.of(args).subList(2, args.length)).build(false);
    }

    /** Whether no builder is running, and none has failed recently. */
    boolean isDue() throws IOException {
        try (FileChannel lock = openLockFile()) {
            return lock.tryLock() != null
                    && System.currentTimeMillis() - failureLog.toFile().lastModified() > RETRY_DELAY.toMillis();
        }
    }

    /** A JVM that runs {@link #main} for this cache, not yet started. */
    ProcessBuilder newBackgroundProcess() throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of(AotCacheBuilder.class.getName(), file.toString(), trainingClass));
        arguments.addAll(sharedFlags);
        return newProcess(List.of("-Xint"), arguments);
    }

    /** Does nothing if the cache is valid, or if another builder is running and {@code waitsForLock} is false. */
    void build(boolean waitsForLock) throws IOException {
        try (FileChannel lock = openLockFile()) {
            if ((waitsForLock ? lock.lock() : lock.tryLock()) == null) {
                return;
            }
            // Those of builders that were killed.
            deleteWorkDirectories();
            Path workDirectory = Files.createTempDirectory(FilePaths.getParent(file), WORK_DIRECTORY_PREFIX);
            try {
                if (!isValid(file, workDirectory)) {
                    publish(assemble(workDirectory));
                    adoptCacheEntries(workDirectory.resolve("twinvm"));
                }
            } finally {
                deleteWorkDirectories();
            }
        }
    }

    private boolean isValid(Path cache, Path workDirectory) throws IOException {
        return Files.exists(cache)
                && Files.getLastModifiedTime(cache).equals(getJarTime())
                && runStep(workDirectory, List.of("-XX:AOTMode=on", "-XX:AOTCache=" + cache), List.of("-version"));
    }

    private Path assemble(Path workDirectory) throws IOException {
        FileTime jarTime = getJarTime();
        Path cache = workDirectory.resolve("cache");
        String configuration = "-XX:AOTConfiguration=" + workDirectory.resolve("configuration");
        List<String> recordFlags = new ArrayList<>(List.of("-XX:AOTMode=record", configuration, TRAINING_TIER_FLAG));
        UNTRAINED_METHODS.forEach(pattern -> recordFlags.add("-XX:CompileCommand=exclude," + pattern));
        // The machine code of adapters needs this processor's features, and a cache directory may be shared.
        List<String> createFlags = List.of(
                "-XX:AOTMode=create",
                configuration,
                "-XX:AOTCache=" + cache,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-AOTAdapterCaching");
        // A jar that is replaced meanwhile no longer has jarTime, which makes the cache invalid.
        if (runStep(workDirectory, recordFlags, List.of(trainingClass, workDirectory.toString()))
                && runStep(workDirectory, createFlags, List.of())
                && isValid(Files.setLastModifiedTime(cache, jarTime), workDirectory)) {
            return cache;
        }
        Files.move(workDirectory.resolve("log"), failureLog, StandardCopyOption.REPLACE_EXISTING);
        throw new IOException("the host JVM did not create it; see " + failureLog);
    }

    private void publish(Path cache) throws IOException {
        // The host does not checksum a cache, so it must be on the disk before it has its name.
        boolean _ = cache.toFile().setWritable(true);
        try (FileChannel content = FileChannel.open(cache, StandardOpenOption.WRITE)) {
            content.force(true);
        }
        CacheDirectory.recordUse(cache);
        Files.move(cache, file, StandardCopyOption.ATOMIC_MOVE);
        Files.deleteIfExists(failureLog);
        CacheDirectory privateDirectory = CacheDirectory.open(FilePaths.getParent(file));
        if (privateDirectory != null) {
            privateDirectory.recordWrite(Files.size(file));
        }
    }

    /** Training starts with an empty cache directory, and leaves the code of common library methods in it. */
    private static void adoptCacheEntries(Path trainingCache) throws IOException {
        CacheDirectory userDirectory = Files.isDirectory(trainingCache) ? CacheDirectory.open() : null;
        if (userDirectory != null) {
            for (Path entry : FilePaths.listFiles(trainingCache, ".entry", 1)) {
                userDirectory.adoptEntry(entry);
            }
        }
    }

    /** Whether the JVM succeeded. */
    private boolean runStep(Path workDirectory, List<String> flags, List<String> arguments) throws IOException {
        ProcessBuilder step = newProcess(flags, arguments)
                .directory(workDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(workDirectory.resolve("log").toFile());
        step.environment().put(CacheDirectory.LOCATION_VARIABLE, workDirectory.toString());
        int status = HostJava.awaitExit(step.start(), STEP_TIMEOUT).orElse(-1);
        if (Thread.currentThread().isInterrupted() || TERMINATED_STATUSES.contains(status)) {
            throw new InterruptedIOException("interrupted");
        }
        return status == 0;
    }

    private ProcessBuilder newProcess(List<String> flags, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(sharedFlags);
        command.addAll(flags);
        command.addAll(List.of("-cp", jar.toRealPath().toString()));
        command.addAll(arguments);
        ProcessBuilder process = HostJava.newProcessBuilder(command);
        OPTION_VARIABLES.forEach(process.environment()::remove);
        return process;
    }

    /** In whole seconds, which every file system and archive format preserves. */
    private FileTime getJarTime() throws IOException {
        return FileTime.from(Files.getLastModifiedTime(jar).to(TimeUnit.SECONDS), TimeUnit.SECONDS);
    }

    private FileChannel openLockFile() throws IOException {
        return FileChannel.open(file.resolveSibling("aot-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private void deleteWorkDirectories() throws IOException {
        try (DirectoryStream<Path> directories =
                Files.newDirectoryStream(FilePaths.getParent(file), WORK_DIRECTORY_PREFIX + "*")) {
            for (Path directory : directories) {
                MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }
}
