package twinvm.regvm.flow;

/** Code that is malformed or fails verification. */
public class InvalidCodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InvalidCodeException(String message) {
        super(message);
    }

    /** A copy whose message is prefixed with {@code location}: first the instruction, and then the method. */
    public InvalidCodeException withLocation(String location) {
        return new InvalidCodeException(location + ": " + getMessage());
    }
}
