package twinvm.regvm.dalvik.verify;

import twinvm.regvm.flow.InvalidCodeException;

/**
 * A value that the JVM's verifier would accept has a type that ART's does not: an array whose type was lost in a join,
 * or an integer outside a narrow type's range. A compiler can repair this with a conversion.
 */
public final class TypeMismatchException extends InvalidCodeException {
    private static final long serialVersionUID = 1L;

    private final int offset;
    private final int register;
    private final String expectedType;

    TypeMismatchException(String message, int offset, int register, String expectedType) {
        super(message);
        this.offset = offset;
        this.register = register;
        this.expectedType = expectedType;
    }

    /** The offset of the instruction that reads the register, in code units. */
    public int getOffset() {
        return offset;
    }

    public int getRegister() {
        return register;
    }

    /** A descriptor. */
    public String getExpectedType() {
        return expectedType;
    }

    @Override
    public TypeMismatchException withLocation(String location) {
        return new TypeMismatchException(location + ": " + getMessage(), offset, register, expectedType);
    }
}
