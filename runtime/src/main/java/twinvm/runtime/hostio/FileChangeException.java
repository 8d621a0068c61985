package twinvm.runtime.hostio;

/** Ends a VM whose guest tries to change a file after {@link HostEnvironment#forbidFileChanges}. The file is untouched. */
public final class FileChangeException extends RuntimeException {
    public static final String MESSAGE = "the program tries to change a file, which its first call did not";

    private static final long serialVersionUID = 1;

    FileChangeException() {
        super(MESSAGE);
    }
}
