package twinvm.guest.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The guest's default file system. */
final class HostFileSystem extends FileSystem {
    static final HostFileSystem INSTANCE = new HostFileSystem();

    private final FileSystemProvider provider = new HostFileSystemProvider();

    /** An alias of {@code sun.nio.fs.Globs}. */
    static final class Globs {
        private Globs() {}

        static native String toUnixRegexPattern(String glob);

        static native String toWindowsRegexPattern(String glob);
    }

    private HostFileSystem() {}

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return File.separator;
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        List<Path> roots = new ArrayList<>();
        for (File root : File.listRoots()) {
            roots.add(root.toPath());
        }
        return roots;
    }

    /** The stores of the root directories. */
    @Override
    public Iterable<FileStore> getFileStores() {
        List<FileStore> stores = new ArrayList<>();
        for (Path root : getRootDirectories()) {
            try {
                stores.add(provider.getFileStore(root));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return stores;
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of(HostCalls.getAttributeViews());
    }

    @Override
    public Path getPath(String first, String... more) {
        String text = Objects.requireNonNull(first);
        for (String name : more) {
            text = name.isEmpty() ? text : text.isEmpty() ? name : text + getSeparator() + name;
        }
        return HostPath.parse(text);
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        int colon = syntaxAndPattern.indexOf(':');
        if (colon <= 0) {
            throw new IllegalArgumentException();
        }
        String syntax = syntaxAndPattern.substring(0, colon);
        String regex = syntaxAndPattern.substring(colon + 1);
        boolean isWindows = File.separatorChar == '\\';
        if (syntax.equalsIgnoreCase("glob")) {
            regex = isWindows ? Globs.toWindowsRegexPattern(regex) : Globs.toUnixRegexPattern(regex);
        } else if (!syntax.equalsIgnoreCase("regex")) {
            throw new UnsupportedOperationException("Syntax '" + syntax + "' not recognized");
        }
        Pattern pattern = Pattern.compile(regex, isWindows ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
        return path -> pattern.matcher(path.toString()).matches();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        return new UserPrincipalLookupService() {
            @Override
            public UserPrincipal lookupPrincipalByName(String name) throws IOException {
                return new NamedAttributes.User(HostCalls.findPrincipal(name, false));
            }

            @Override
            public GroupPrincipal lookupPrincipalByGroupName(String name) throws IOException {
                return new NamedAttributes.Group(HostCalls.findPrincipal(name, true));
            }
        };
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException("twinvm does not support watching directories");
    }
}
