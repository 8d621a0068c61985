package twinvm.regvm.dalvik.input;

/** A malformed dex or smali file. The message names the file and the cause, and is meant for the user. */
public final class DexInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DexInputException(String message) {
        super(message);
    }

    static DexInputException ofMalformedFile(String origin, String reason) {
        return new DexInputException(origin + " is not a valid dex file: " + reason);
    }
}
