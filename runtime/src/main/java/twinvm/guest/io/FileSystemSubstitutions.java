package twinvm.guest.io;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.spi.FileTypeDetector;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/** Replaces the JDK's default file system with {@link HostFileSystem}. */
final class FileSystemSubstitutions {
    private FileSystemSubstitutions() {}

    /** Substitutes {@code java.nio.file.FileSystems}. */
    static final class Lookup {
        private Lookup() {}

        @Substitute
        static FileSystem getDefault() {
            return HostFileSystem.INSTANCE;
        }
    }

    /** Substitutes {@code sun.nio.fs.DefaultFileSystemProvider}. */
    static final class BuiltIn {
        private BuiltIn() {}

        @Substitute("<clinit>")
        static void skipInitializer() {}

        @Substitute
        static FileSystem theFileSystem() {
            return HostFileSystem.INSTANCE;
        }
    }

    /** Substitutes {@code sun.nio.fs.DefaultFileTypeDetector}. */
    static final class ContentTypes {
        private ContentTypes() {}

        @Substitute
        static FileTypeDetector create() {
            return new HostDetector();
        }
    }

    static final class HostDetector extends FileTypeDetector {
        @Override
        public @Nullable String probeContentType(Path path) throws IOException {
            return HostCalls.probeContentType(path.toString());
        }
    }
}
