package twinvm.guest.io;

import java.nio.file.LinkOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;

/** Encodes the options of a file operation as request arguments. */
final class FileOptions {
    private FileOptions() {}

    static boolean shouldFollowLinks(LinkOption[] options) {
        for (LinkOption option : options) {
            Objects.requireNonNull(option);
        }
        return options.length == 0;
    }

    /** The names are sorted, so that a replay matches the request in any iteration order of the option set. */
    static String encodeNames(Object[] options) {
        String[] names = new String[options.length];
        for (int i = 0; i < options.length; i++) {
            if (!(Objects.requireNonNull(options[i]) instanceof Enum<?> constant)) {
                throw new UnsupportedOperationException(options[i] + " not supported");
            }
            names[i] = constant.name();
        }
        Arrays.sort(names);
        return String.join(" ", names);
    }

    /** Empty for the host's default. */
    @SuppressWarnings("unchecked")
    static String encodePermissions(FileAttribute<?>[] attributes) {
        String permissions = "";
        for (FileAttribute<?> attribute : attributes) {
            if (!attribute.name().endsWith(":permissions")) {
                throw new UnsupportedOperationException(
                        "'" + attribute.name() + "' not supported as initial attribute");
            }
            permissions = PosixFilePermissions.toString((Set<PosixFilePermission>) attribute.value());
        }
        return permissions;
    }
}
