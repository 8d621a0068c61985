package twinvm.guest.io;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.attribute.UserPrincipalNotFoundException;

/** Rethrows a host exception in the guest. The arguments are the components of a {@code HostFailure}. */
final class HostExceptions {
    private HostExceptions() {}

    static void raise(String type, String subject, String detail, String reason) throws Exception {
        throw switch (type) {
            case "FileNotFoundException" -> new FileNotFoundException(subject);
            case "SyncFailedException" -> new SyncFailedException(subject);
            case "NoSuchFileException" -> new NoSuchFileException(subject, detail, reason);
            case "AccessDeniedException" -> new AccessDeniedException(subject, detail, reason);
            case "FileAlreadyExistsException" -> new FileAlreadyExistsException(subject, detail, reason);
            case "AtomicMoveNotSupportedException" -> new AtomicMoveNotSupportedException(subject, detail, reason);
            case "NotLinkException" -> new NotLinkException(subject, detail, reason);
            case "FileSystemException" -> new FileSystemException(subject, detail, reason);
            case "DirectoryNotEmptyException" -> new DirectoryNotEmptyException(subject);
            case "NotDirectoryException" -> new NotDirectoryException(subject);
            case "FileSystemLoopException" -> new FileSystemLoopException(subject);
            case "UserPrincipalNotFoundException" -> new UserPrincipalNotFoundException(subject);
            case "InvalidPathException" -> new InvalidPathException(subject, reason, Integer.parseInt(detail));
            case "OverlappingFileLockException" -> new OverlappingFileLockException();
            case "IllegalArgumentException" -> new IllegalArgumentException(subject);
            case "UnsupportedOperationException" -> new UnsupportedOperationException(subject);
            case "ClassCastException" -> new ClassCastException(subject);
            default -> new IOException(subject);
        };
    }
}
