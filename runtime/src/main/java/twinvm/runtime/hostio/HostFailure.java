package twinvm.runtime.hostio;

import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;

/**
 * The response to a request that threw on the host. It holds what the guest needs to throw an equal exception.
 *
 * @param type the simple name of the exception's class
 * @param subject the file or path that the exception names; otherwise its message
 * @param detail a second file, or an index into {@code subject}
 * @param reason the exception's {@code getReason()}, if it has one
 */
public record HostFailure(
        String type,
        @Nullable String subject,
        @Nullable String detail,
        @Nullable String reason) {
    public static HostFailure of(Exception cause) {
        String type = cause.getClass().getSimpleName();
        return switch (cause) {
            case FileSystemException e -> new HostFailure(type, e.getFile(), e.getOtherFile(), e.getReason());
            case InvalidPathException e ->
                new HostFailure(type, e.getInput(), Integer.toString(e.getIndex()), e.getReason());
            default -> new HostFailure(type, cause.getMessage(), null, null);
        };
    }
}
