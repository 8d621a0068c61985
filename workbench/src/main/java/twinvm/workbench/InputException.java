package twinvm.workbench;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** An invalid program, file or flag. The message names it and the cause, and is intended for the user. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** An error that {@code message} describes in full. */
    public InputException(String message) {
        super(message);
    }

    /** A failure to read or write {@code file}. */
    public InputException(Object file, IOException cause) {
        super(file + ": " + describeCause(cause), cause);
    }

    private static String describeCause(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, "the file is malformed or unreadable");
    }
}
