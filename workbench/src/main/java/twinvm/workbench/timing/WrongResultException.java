package twinvm.workbench.timing;

/** A timed call's result differs from the reference run's, so its time must not be reported. */
public final class WrongResultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongResultException(String message) {
        super(message);
    }
}
