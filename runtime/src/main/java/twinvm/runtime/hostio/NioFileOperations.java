package twinvm.runtime.hostio;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operations of the guest's {@code FileSystemProvider}. Options are encoded as their names, separated by spaces.
 */
final class NioFileOperations {
    private static final List<Enum<?>[]> OPTIONS =
            List.of(StandardOpenOption.values(), StandardCopyOption.values(), LinkOption.values(), AccessMode.values());

    private NioFileOperations() {}

    static @Nullable Object execute(HostRequest request) throws IOException {
        return switch (request.operation()) {
            case FIND_PRINCIPAL ->
                FileAttributeCodec.findPrincipal(request.getString(0), request.getBoolean(1))
                        .getName();
            case GET_ATTRIBUTE_VIEWS ->
                FileSystems.getDefault().supportedFileAttributeViews().toArray(new String[0]);
            default -> execute(Path.of(request.getString(0)), request);
        };
    }

    private static @Nullable Object execute(Path path, HostRequest request) throws IOException {
        return switch (request.operation()) {
            case PROBE_CONTENT_TYPE -> Files.probeContentType(path);
            case READ_BASIC_ATTRIBUTES -> FileAttributeCodec.readBasic(path, toLinkOptions(request.getBoolean(1)));
            case READ_NAMED_ATTRIBUTES ->
                FileAttributeCodec.readNamed(path, request.getString(1), toLinkOptions(request.getBoolean(2)));
            case LIST_ENTRIES -> listEntries(path);
            case IS_SAME_FILE -> Files.isSameFile(path, Path.of(request.getString(1)));
            case IS_HIDDEN -> Files.isHidden(path);
            case TO_REAL_PATH ->
                path.toRealPath(toLinkOptions(request.getBoolean(1))).toString();
            case TO_URI -> path.toUri().toString();
            case READ_LINK -> Files.readSymbolicLink(path).toString();
            case GET_FILE_STORE -> encodeFileStore(Files.getFileStore(path));
            default -> {
                executeVoid(path, request);
                yield 0L;
            }
        };
    }

    private static void executeVoid(Path path, HostRequest request) throws IOException {
        switch (request.operation()) {
            case CHECK_PATH -> {
                AccessMode[] modes =
                        parseOptions(request.getString(1), AccessMode.class).toArray(new AccessMode[0]);
                path.getFileSystem().provider().checkAccess(path, modes);
            }
            case SET_ATTRIBUTE ->
                FileAttributeCodec.set(
                        path, request.getString(1), request.getString(2), toLinkOptions(request.getBoolean(3)));
            case MAKE_DIRECTORY -> Files.createDirectory(path, parsePermissions(request.getString(1)));
            case MAKE_LINK -> makeLink(path, Path.of(request.getString(1)), request.getBoolean(2));
            case REMOVE -> Files.delete(path);
            case COPY -> Files.copy(path, Path.of(request.getString(1)), parseCopyOptions(request.getString(2)));
            case MOVE -> Files.move(path, Path.of(request.getString(1)), parseCopyOptions(request.getString(2)));
            default -> throw new AssertionError(request);
        }
    }

    private static void makeLink(Path link, Path target, boolean symbolic) throws IOException {
        if (symbolic) {
            Files.createSymbolicLink(link, target);
        } else {
            Files.createLink(link, target);
        }
    }

    private static String[] listEntries(Path directory) throws IOException {
        List<String> paths = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path entry : stream) {
                paths.add(entry.toString());
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return paths.toArray(new String[0]);
    }

    private static String[] encodeFileStore(FileStore store) throws IOException {
        return new String[] {
            store.toString(),
            store.name(),
            store.type(),
            Boolean.toString(store.isReadOnly()),
            Long.toString(store.getTotalSpace()),
            Long.toString(store.getUsableSpace()),
            Long.toString(store.getUnallocatedSpace()),
            Long.toString(store.getBlockSize())
        };
    }

    private static LinkOption[] toLinkOptions(boolean follow) {
        return follow ? new LinkOption[0] : new LinkOption[] {LinkOption.NOFOLLOW_LINKS};
    }

    private static CopyOption[] parseCopyOptions(String names) {
        return parseOptions(names, CopyOption.class).toArray(new CopyOption[0]);
    }

    static <T> List<T> parseOptions(String names, Class<T> type) {
        List<T> options = new ArrayList<>();
        List<String> requestedNames = List.of(names.split(" ", -1));
        for (Enum<?>[] constants : OPTIONS) {
            for (Enum<?> option : constants) {
                if (type.isInstance(option) && requestedNames.contains(option.name())) {
                    options.add(type.cast(option));
                }
            }
        }
        return options;
    }

    /** Parses {@code permissions} such as {@code rw-------}. An empty string selects the host's default. */
    static FileAttribute<?>[] parsePermissions(String permissions) {
        return permissions.isEmpty()
                ? new FileAttribute<?>[0]
                : new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                };
    }
}
