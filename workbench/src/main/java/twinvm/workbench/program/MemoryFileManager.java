package twinvm.workbench.program;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Gives javac a {@link SourcePath}, and keeps its output in memory so that no user directory is modified. */
final class MemoryFileManager extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<String, ClassBytes> classes = new LinkedHashMap<>();
    private @Nullable SourcePath sourcePath;

    MemoryFileManager(StandardJavaFileManager standard) {
        super(standard);
    }

    /** The source path depends on the main file's package, so it is set between parsing and the later phases. */
    void setSourcePath(SourcePath path) {
        sourcePath = path;
    }

    /** The classes written, by internal name. */
    Map<String, ClassBytes> getClasses() {
        return classes;
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        List<JavaFileObject> found = new ArrayList<>();
        if (sourcePath != null && kinds.contains(Kind.SOURCE)) {
            String prefix = packageName.isEmpty() ? "" : packageName + ".";
            for (Map.Entry<String, SourceFile> source :
                    sourcePath.listSources(packageName).entrySet()) {
                found.add(new Provider(source.getValue(), prefix + source.getKey()));
            }
        }
        return found;
    }

    /** javac requires the sources of a module to be on the source path. */
    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return location == StandardLocation.SOURCE_PATH || super.contains(location, file);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Provider provider ? provider.className : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, Kind kind, FileObject source) {
        String name = className.replace('.', '/');
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classes.put(name, new ClassBytes(source.getName(), toByteArray()));
                    }
                };
            }
        };
    }

    /** A source file, offered as the provider of one class. */
    private static final class Provider extends ForwardingJavaFileObject<SourceFile> {
        private final String className;

        Provider(SourceFile file, String className) {
            super(file);
            this.className = className;
        }

        /** Given both a source and a class file, javac selects the newer; the source must take precedence. */
        @Override
        public long getLastModified() {
            return Long.MAX_VALUE;
        }
    }
}
