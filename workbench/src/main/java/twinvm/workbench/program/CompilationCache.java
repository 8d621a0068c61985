package twinvm.workbench.program;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.cache.CacheKey;
import twinvm.runtime.cache.UserCache;
import twinvm.workbench.InputException;

/**
 * The output of javac for one list of source files. The key holds the inputs that are known in advance. The entry holds
 * those that javac asked for, so that a hit can check them: the files in each package, and the text of those it read.
 *
 * <pre>
 * entry = package of the first file, (package, (file, text if read)*)*, (class name, source file, bytes)*
 * </pre>
 */
final class CompilationCache {
    private final UserCache cache;
    private final CacheKey key = new CacheKey("javac");
    private final Map<String, Map<String, SourceFile>> listings = new LinkedHashMap<>();

    CompilationCache(UserCache cache, List<SourceFile> sources, List<String> options, List<File> classPath) {
        // Checking every class file in a directory would cost much of what a hit saves.
        boolean isCacheable = cache.isEnabled() && classPath.stream().allMatch(File::isFile) && addJars(classPath);
        this.cache = isCacheable ? cache : UserCache.DISABLED;
        key.add(sources.size()).add(options.size());
        for (SourceFile source : sources) {
            key.add(source.getName()).add(source.toUri().toString()).add(source.getCharContent(false));
        }
        options.forEach(key::add);
    }

    /** Adds a checksum too, since a reproducible build can keep a jar's size and time. False if one is unreadable. */
    private boolean addJars(List<File> jars) {
        try {
            for (File jar : jars) {
                key.add(jar.getAbsolutePath()).add(jar.length()).add(jar.lastModified());
                key.add(Files.asByteSource(jar).hash(Hashing.crc32()).padToLong());
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /** A view of {@code sourcePath} that records javac's requests for {@link #store}. */
    SourcePath recordRequests(SourcePath sourcePath) {
        return packageName -> listings.computeIfAbsent(packageName, sourcePath::listSources);
    }

    void store(String directoryPackage, Map<String, ClassBytes> classes) {
        ByteWriter out = new ByteWriter().writeString(directoryPackage).writeInt(listings.size());
        listings.forEach((packageName, files) -> {
            out.writeString(packageName).writeInt(files.size());
            for (SourceFile file : files.values()) {
                out.writeString(file.getName()).writeBoolean(file.isRead());
                if (file.isRead()) {
                    out.writeString(file.getCharContent(false));
                }
            }
        });
        classes.forEach(
                (name, type) -> out.writeString(name).writeString(type.origin()).writeBytes(type.bytes()));
        cache.write(key, out.toBytes());
    }

    /**
     * The stored classes, or null if there are none or an input has changed.
     *
     * @param sourcePathFactory takes the package of the first source file
     */
    SourceCompiler.@Nullable Output find(Function<String, SourcePath.ByFileName> sourcePathFactory) {
        byte[] entry = cache.read(key);
        if (entry == null) {
            return null;
        }
        ByteReader in = new ByteReader(entry);
        SourcePath.ByFileName sourcePath = sourcePathFactory.apply(in.readString());
        for (int packageCount = in.readInt(); packageCount > 0; packageCount--) {
            if (!isUnchanged(sourcePath.listSources(in.readString()).values(), in)) {
                return null;
            }
        }
        Map<String, ClassBytes> classes = new LinkedHashMap<>();
        while (in.hasRemaining()) {
            classes.put(in.readString(), new ClassBytes(in.readString(), in.readBytes()));
        }
        return new SourceCompiler.Output(classes, sourcePath);
    }

    private static boolean isUnchanged(Collection<SourceFile> files, ByteReader in) {
        if (in.readInt() != files.size()) {
            return false;
        }
        try {
            for (SourceFile file : files) {
                if (!in.readString().equals(file.getName())
                        || (in.readBoolean() && !in.readString().equals(file.getCharContent(false)))) {
                    return false;
                }
            }
            return true;
        } catch (InputException unreadable) {
            // javac reports the file if it is still needed.
            return false;
        }
    }
}
