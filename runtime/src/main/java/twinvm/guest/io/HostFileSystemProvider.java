package twinvm.guest.io;

import static twinvm.guest.io.HostPath.getText;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.spi.FileSystemProvider;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Implements the operations of {@code java.nio.file.Files} with {@link HostCalls}. */
final class HostFileSystemProvider extends FileSystemProvider {
    @Override
    public String getScheme() {
        return "file";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new FileSystemAlreadyExistsException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return HostFileSystem.INSTANCE;
    }

    @Override
    public Path getPath(URI uri) {
        return new HostPath(HostPath.fromUri(uri.toString()));
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial)
            throws IOException {
        return newFileChannel(path, options, initial);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial)
            throws IOException {
        return HostChannels.open(getText(path), options, initial);
    }

    @Override
    public AsynchronousFileChannel newAsynchronousFileChannel(
            Path path,
            Set<? extends OpenOption> options,
            @Nullable ExecutorService executor,
            FileAttribute<?>... initial)
            throws IOException {
        return HostChannels.openAsynchronous(getText(path), options, executor, initial);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path directory, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        return new HostDirectoryStream(HostCalls.listEntries(getText(directory)), Objects.requireNonNull(filter));
    }

    @Override
    public void createDirectory(Path directory, FileAttribute<?>... initial) throws IOException {
        HostCalls.makeDirectory(getText(directory), FileOptions.encodePermissions(initial));
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... initial) throws IOException {
        if (initial.length > 0) {
            throw new UnsupportedOperationException(
                    "Initial file attributes not supported when creating symbolic link");
        }
        HostCalls.makeLink(getText(link), getText(target), true);
    }

    @Override
    public void createLink(Path link, Path existing) throws IOException {
        HostCalls.makeLink(getText(link), getText(existing), false);
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        return new HostPath(HostCalls.readLink(getText(link)));
    }

    @Override
    public void delete(Path path) throws IOException {
        HostCalls.remove(getText(path));
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        HostCalls.copy(getText(source), getText(target), FileOptions.encodeNames(options));
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        HostCalls.move(getText(source), getText(target), FileOptions.encodeNames(options));
    }

    @Override
    public boolean isSameFile(Path path, Path other) throws IOException {
        return Objects.requireNonNull(other) instanceof HostPath && HostCalls.isSameFile(getText(path), getText(other));
    }

    @Override
    public boolean isHidden(Path path) throws IOException {
        return HostCalls.isHidden(getText(path));
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return new HostFileStore(HostCalls.getFileStore(getText(path)));
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        HostCalls.checkPath(getText(path), FileOptions.encodeNames(modes));
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... links) {
        String name;
        if (type == BasicFileAttributeView.class) {
            name = "basic";
        } else if (type == FileOwnerAttributeView.class) {
            name = "owner";
        } else if (type == PosixFileAttributeView.class
                && HostFileSystem.INSTANCE.supportedFileAttributeViews().contains("posix")) {
            name = "posix";
        } else {
            return null;
        }
        return type.cast(new HostAttributeView(name, getText(path), FileOptions.shouldFollowLinks(links)));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... links)
            throws IOException {
        if (type == BasicFileAttributes.class) {
            return type.cast(new HostFileAttributes(
                    HostCalls.readBasicAttributes(getText(path), FileOptions.shouldFollowLinks(links))));
        } else if (type == PosixFileAttributes.class) {
            return type.cast(new HostAttributeView("posix", getText(path), FileOptions.shouldFollowLinks(links))
                    .readAttributes());
        }
        throw new UnsupportedOperationException("twinvm reads " + type.getSimpleName() + " only by name");
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... links) throws IOException {
        return NamedAttributes.read(getText(path), names, FileOptions.shouldFollowLinks(links));
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... links) throws IOException {
        NamedAttributes.write(getText(path), name, value, FileOptions.shouldFollowLinks(links));
    }
}
