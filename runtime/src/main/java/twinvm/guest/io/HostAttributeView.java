package twinvm.guest.io;

import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The basic, owner and POSIX views of a file. The last includes the other two, so one class serves for all. */
final class HostAttributeView implements PosixFileAttributeView {
    private final String name;
    private final String path;
    private final boolean followLinks;

    HostAttributeView(String name, String path, boolean followLinks) {
        this.name = name;
        this.path = path;
        this.followLinks = followLinks;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public PosixFileAttributes readAttributes() throws IOException {
        return new HostFileAttributes.Posix(
                HostCalls.readBasicAttributes(path, followLinks),
                name.equals("posix") ? readPosixAttributes() : Map.of());
    }

    private Map<String, Object> readPosixAttributes() throws IOException {
        return NamedAttributes.read(path, "posix:owner,group,permissions", followLinks);
    }

    @Override
    public void setTimes(@Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created)
            throws IOException {
        setTime("lastModifiedTime", modified);
        setTime("lastAccessTime", accessed);
        setTime("creationTime", created);
    }

    private void setTime(String attribute, @Nullable FileTime time) throws IOException {
        if (time != null) {
            NamedAttributes.write(path, attribute, time, followLinks);
        }
    }

    @Override
    public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
        NamedAttributes.write(path, "posix:permissions", permissions, followLinks);
    }

    @Override
    public void setGroup(GroupPrincipal group) throws IOException {
        NamedAttributes.write(path, "posix:group", group, followLinks);
    }

    @Override
    public UserPrincipal getOwner() throws IOException {
        return (UserPrincipal) Objects.requireNonNull(
                NamedAttributes.read(path, "owner:owner", followLinks).get("owner"));
    }

    @Override
    public void setOwner(UserPrincipal owner) throws IOException {
        NamedAttributes.write(path, "owner:owner", owner, followLinks);
    }
}
