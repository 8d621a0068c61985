package twinvm.runtime.flags;

/** A flag that is unknown, out of range or in conflict with another. The message starts with the flag's text. */
public final class InvalidFlagException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InvalidFlagException(String flag, String problem) {
        super(flag + ": " + problem);
    }
}
