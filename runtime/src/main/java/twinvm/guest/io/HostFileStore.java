package twinvm.guest.io;

import java.nio.file.FileStore;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** A snapshot of a file store, taken when the program requested it. */
final class HostFileStore extends FileStore {
    private static final int TEXT = 0;
    private static final int NAME = 1;
    private static final int TYPE = 2;
    private static final int READ_ONLY = 3;
    private static final int TOTAL = 4;
    private static final int USABLE = 5;
    private static final int UNALLOCATED = 6;
    private static final int BLOCK = 7;

    private final String[] fields;

    HostFileStore(String[] fields) {
        this.fields = fields;
    }

    @Override
    public String name() {
        return fields[NAME];
    }

    @Override
    public String type() {
        return fields[TYPE];
    }

    @Override
    public boolean isReadOnly() {
        return Boolean.parseBoolean(fields[READ_ONLY]);
    }

    @Override
    public long getTotalSpace() {
        return Long.parseLong(fields[TOTAL]);
    }

    @Override
    public long getUsableSpace() {
        return Long.parseLong(fields[USABLE]);
    }

    @Override
    public long getUnallocatedSpace() {
        return Long.parseLong(fields[UNALLOCATED]);
    }

    @Override
    public long getBlockSize() {
        return Long.parseLong(fields[BLOCK]);
    }

    @Override
    public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
        return type == BasicFileAttributeView.class
                || (type == PosixFileAttributeView.class && supportsFileAttributeView("posix"));
    }

    @Override
    public boolean supportsFileAttributeView(String name) {
        return HostFileSystem.INSTANCE.supportedFileAttributeViews().contains(name);
    }

    @Override
    public <V extends FileStoreAttributeView> @Nullable V getFileStoreAttributeView(Class<V> type) {
        return null;
    }

    @Override
    public Object getAttribute(String name) {
        return switch (name) {
            case "totalSpace" -> getTotalSpace();
            case "usableSpace" -> getUsableSpace();
            case "unallocatedSpace" -> getUnallocatedSpace();
            default -> throw new UnsupportedOperationException("'" + name + "' not recognized");
        };
    }

    @Override
    public String toString() {
        return fields[TEXT];
    }
}
