package twinvm.translator.dexfile;

import twinvm.translator.TranslationException;
import twinvm.translator.desugar.UnsupportedFeatureException;

/** A class is malformed, or dex cannot express it. The message names it and the cause. */
public final class UntranslatableClassException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String className;

    /** ASM and dexlib2 do not validate their input, so for a malformed class {@code cause} can be any exception. */
    UntranslatableClassException(String className, RuntimeException cause) {
        super(
                cause instanceof TranslationException
                        ? cause.getMessage()
                        : "cannot translate " + className.replace('/', '.') + ": "
                                + (cause instanceof UnsupportedFeatureException
                                        ? cause.getMessage()
                                        : "it is malformed"),
                cause);
        this.className = className;
    }

    /** The internal name. */
    public String getClassName() {
        return className;
    }
}
