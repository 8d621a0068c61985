package twinvm.guest.io;

import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * File attributes by name. A value is encoded as a type tag followed by its text, as in the host's
 * {@code FileAttributeCodec}.
 */
final class NamedAttributes {
    record User(String getName) implements UserPrincipal {
        @Override
        public String toString() {
            return getName;
        }
    }

    record Group(String getName) implements GroupPrincipal {
        @Override
        public String toString() {
            return getName;
        }
    }

    private NamedAttributes() {}

    static Map<String, Object> read(String path, String names, boolean followLinks) throws IOException {
        String[] pairs = HostCalls.readNamedAttributes(path, names, followLinks);
        Map<String, Object> attributes = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            attributes.put(pairs[i], decode(pairs[i + 1].charAt(0), pairs[i + 1].substring(1)));
        }
        return attributes;
    }

    private static Object decode(char type, String text) {
        return switch (type) {
            case 'T' -> FileTime.from(Long.parseLong(text), TimeUnit.NANOSECONDS);
            case 'P' -> PosixFilePermissions.fromString(text);
            case 'U' -> new User(text);
            case 'G' -> new Group(text);
            case 'I' -> Integer.valueOf(text);
            case 'Z' -> Boolean.valueOf(text);
            default -> Long.valueOf(text);
        };
    }

    static void write(String path, String name, Object value, boolean followLinks) throws IOException {
        HostCalls.setAttribute(path, name, encode(value), followLinks);
    }

    @SuppressWarnings("unchecked")
    private static String encode(Object value) {
        if (value instanceof FileTime time) {
            return "T" + time.to(TimeUnit.NANOSECONDS);
        } else if (value instanceof Set<?>) {
            return "P" + PosixFilePermissions.toString((Set<PosixFilePermission>) value);
        } else if (value instanceof UserPrincipal principal) {
            return (principal instanceof GroupPrincipal ? "G" : "U") + principal.getName();
        } else if (value instanceof Integer) {
            return "I" + value;
        }
        return (value instanceof Boolean ? "Z" : "S") + value;
    }
}
