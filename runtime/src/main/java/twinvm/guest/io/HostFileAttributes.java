package twinvm.guest.io;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A file's attributes, in the order in which {@code FileAttributeCodec} encodes them. */
class HostFileAttributes implements BasicFileAttributes {
    private static final int REGULAR = 0;
    private static final int DIRECTORY = 1;
    private static final int LINK = 2;
    private static final int SIZE = 3;
    private static final int MODIFIED = 4;
    private static final int ACCESSED = 5;
    private static final int CREATED = 6;
    private static final int KEY = 7;

    private final long[] values;

    HostFileAttributes(long[] values) {
        this.values = values;
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.from(values[MODIFIED], TimeUnit.NANOSECONDS);
    }

    @Override
    public FileTime lastAccessTime() {
        return FileTime.from(values[ACCESSED], TimeUnit.NANOSECONDS);
    }

    @Override
    public FileTime creationTime() {
        return FileTime.from(values[CREATED], TimeUnit.NANOSECONDS);
    }

    @Override
    public boolean isRegularFile() {
        return values[REGULAR] != 0;
    }

    @Override
    public boolean isDirectory() {
        return values[DIRECTORY] != 0;
    }

    @Override
    public boolean isSymbolicLink() {
        return values[LINK] != 0;
    }

    @Override
    public boolean isOther() {
        return !isRegularFile() && !isDirectory() && !isSymbolicLink();
    }

    @Override
    public long size() {
        return values[SIZE];
    }

    @Override
    public @Nullable Object fileKey() {
        return values[KEY] == 0 ? null : values[KEY];
    }

    static final class Posix extends HostFileAttributes implements PosixFileAttributes {
        private final Map<String, Object> named;

        Posix(long[] values, Map<String, Object> named) {
            super(values);
            this.named = named;
        }

        @Override
        public UserPrincipal owner() {
            return (UserPrincipal) Objects.requireNonNull(named.get("owner"));
        }

        @Override
        public GroupPrincipal group() {
            return (GroupPrincipal) Objects.requireNonNull(named.get("group"));
        }

        @Override
        @SuppressWarnings("unchecked")
        public Set<PosixFilePermission> permissions() {
            return (Set<PosixFilePermission>) Objects.requireNonNull(named.get("permissions"));
        }
    }
}
