package twinvm.runtime.launch;

/** A guest method that the host called did not return. The message has the guest's stack trace or exit status. */
public final class GuestCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GuestCallException(String message) {
        super(message);
    }
}
