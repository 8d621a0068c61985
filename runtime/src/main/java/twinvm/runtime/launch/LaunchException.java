package twinvm.runtime.launch;

/** A program cannot start, because a class or a method is missing. The message is ready to show to a user. */
public final class LaunchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LaunchException(String message) {
        super(message);
    }
}
