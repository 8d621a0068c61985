package twinvm.workbench.host;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.cache.CacheDirectory;
import twinvm.workbench.InputException;

/**
 * The host JVM's AOT cache, which holds twinvm's and javac's classes, loaded and linked, and profiles of their methods.
 * The launcher names it, and passes it to the JVM if it exists. Without a launcher there is none.
 */
public final class AotCache {
    /** The cache's file name, which identifies the JDK, the jar and the flags. */
    private static final String NAME_PROPERTY = "twinvm.aot.name";

    /** The flags that the JVM which creates a cache and those which use it must share, separated by spaces. */
    private static final String FLAGS_PROPERTY = "twinvm.aot.flags";

    /** The cache that the launcher passed to this JVM. */
    private static final String FILE_PROPERTY = "twinvm.aot.file";

    private static final Path NICE = Path.of("/usr/bin/nice");

    private AotCache() {}

    /** The flags that give a fork this JVM's AOT cache; none if it has none. */
    public static List<String> getForkFlags() {
        String file = findMappedFile();
        List<String> flags = new ArrayList<>();
        if (file != null) {
            flags.addAll(getSharedFlags());
            flags.addAll(List.of("-XX:AOTCache=" + file, "-Xlog:all=off"));
        }
        return flags;
    }

    /**
     * For the end of a command. If this JVM had no valid cache, starts a process of low priority that creates one, with
     * the main method of {@code trainingClass} as its training run. The process has none of this one's streams.
     */
    public static void createInBackgroundIfMissing(Class<?> trainingClass) {
        String mappedFile = findMappedFile();
        if (mappedFile != null) {
            CacheDirectory.recordUse(Path.of(mappedFile));
            return;
        }
        String name = System.getProperty(NAME_PROPERTY);
        CacheDirectory directory = name == null ? null : CacheDirectory.open();
        if (directory == null) {
            return;
        }
        try {
            AotCacheBuilder builder =
                    new AotCacheBuilder(directory.getPath().resolve(name), trainingClass.getName(), getSharedFlags());
            if (builder.isDue()) {
                ProcessBuilder process = builder.newBackgroundProcess();
                if (Files.isExecutable(NICE)) {
                    process.command().addAll(0, List.of(NICE.toString(), "-n", "19"));
                }
                process.redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start();
            }
        } catch (IOException e) {
            // The command has succeeded, and later ones work without a cache.
        }
    }

    /** Creates the cache now, unless it is valid, in {@code directory} or else the user's. Returns its file. */
    public static Path create(Class<?> trainingClass, @Nullable Path directory) {
        String name = System.getProperty(NAME_PROPERTY);
        if (name == null) {
            throw new InputException("An AOT cache needs the twinvm launcher, a " + CacheDirectory.LOCATION_VARIABLE
                    + " other than off, and no agent, module or class sharing option for the host JVM");
        }
        CacheDirectory userDirectory = directory == null ? CacheDirectory.open() : null;
        Path parent = userDirectory == null ? directory : userDirectory.getPath();
        if (parent == null) {
            throw new InputException("The cache directory cannot be created, or other users can access it. Set "
                    + CacheDirectory.LOCATION_VARIABLE + " to a writable directory.");
        }
        Path file = parent.toAbsolutePath().resolve(name);
        try {
            Files.createDirectories(parent);
            new AotCacheBuilder(file, trainingClass.getName(), getSharedFlags()).build(true);
        } catch (IOException e) {
            throw new InputException(file, e);
        }
        return file;
    }

    /** Null if the launcher found no cache, or the JVM rejected it. */
    private static @Nullable String findMappedFile() {
        return System.getProperty("java.vm.info", "").contains("sharing") ? System.getProperty(FILE_PROPERTY) : null;
    }

    private static List<String> getSharedFlags() {
        return List.of(System.getProperty(FLAGS_PROPERTY, "").strip().split(" "));
    }
}
