package twinvm.translator;

/** A method's bytecode is malformed, or exceeds a limit of the target. The message names the method. */
public final class TranslationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TranslationException(SourceMethod method, RuntimeException cause) {
        super("cannot translate " + method + ": " + cause.getMessage(), cause);
    }
}
