package twinvm.translator.desugar;

/** A valid class uses something that the output cannot express. The message says what, and what would allow it. */
public final class UnsupportedFeatureException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnsupportedFeatureException(String message) {
        super(message);
    }
}
