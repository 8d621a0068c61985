package twinvm.runtime.hostio;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Encodes file attributes for requests and responses. A named attribute is a type tag followed by its value as text;
 * {@code twinvm.guest.io.NamedAttributes} is the codec in the guest.
 */
final class FileAttributeCodec {
    private FileAttributeCodec() {}

    /** In the order in which {@code twinvm.guest.io.HostFileAttributes} reads them. */
    static long[] readBasic(Path path, LinkOption[] links) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class, links);
        return new long[] {
            attributes.isRegularFile() ? 1 : 0,
            attributes.isDirectory() ? 1 : 0,
            attributes.isSymbolicLink() ? 1 : 0,
            attributes.size(),
            attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
            attributes.lastAccessTime().to(TimeUnit.NANOSECONDS),
            attributes.creationTime().to(TimeUnit.NANOSECONDS),
            hashFileKey(attributes.fileKey())
        };
    }

    /** A file key is only compared for equality, so a 64-bit hash can replace it. Returns 0 for a null {@code key}. */
    private static long hashFileKey(@Nullable Object key) {
        long hash = 0;
        for (char character : key == null ? new char[0] : key.toString().toCharArray()) {
            hash = hash * 1_000_003 + character;
        }
        return hash;
    }

    /** Returns alternating attribute names and encoded values. */
    static String[] readNamed(Path path, String names, LinkOption[] links) throws IOException {
        List<String> pairs = new ArrayList<>();
        for (Map.Entry<String, Object> attribute :
                Files.readAttributes(path, names, links).entrySet()) {
            pairs.add(attribute.getKey());
            pairs.add(encode(attribute.getValue()));
        }
        return pairs.toArray(new String[0]);
    }

    private static String encode(@Nullable Object value) {
        return switch (value) {
            case FileTime time -> "T" + time.to(TimeUnit.NANOSECONDS);
            case Set<?> permissions ->
                "P"
                        + PosixFilePermissions.toString(permissions.stream()
                                .map(PosixFilePermission.class::cast)
                                .collect(Collectors.toSet()));
            case GroupPrincipal group -> "G" + group.getName();
            case UserPrincipal user -> "U" + user.getName();
            case Long number -> "J" + number;
            case Number number -> "I" + number;
            case Boolean flag -> "Z" + flag;
            case null, default -> "K" + hashFileKey(value);
        };
    }

    static void set(Path path, String name, String encoded, LinkOption[] links) throws IOException {
        String text = encoded.substring(1);
        Object value = switch (encoded.charAt(0)) {
            case 'T' -> FileTime.from(Long.parseLong(text), TimeUnit.NANOSECONDS);
            case 'P' -> PosixFilePermissions.fromString(text);
            case 'U', 'G' -> findPrincipal(text, encoded.charAt(0) == 'G');
            case 'I' -> Integer.valueOf(text);
            case 'Z' -> Boolean.valueOf(text);
            default -> text;
        };
        Files.setAttribute(path, name, value, links);
    }

    static UserPrincipal findPrincipal(String name, boolean isGroup) throws IOException {
        UserPrincipalLookupService service = FileSystems.getDefault().getUserPrincipalLookupService();
        return isGroup ? service.lookupPrincipalByGroupName(name) : service.lookupPrincipalByName(name);
    }
}
