package twinvm.runtime.threads;

import twinvm.runtime.classes.GuestMethod;

/**
 * One line of a stack trace.
 *
 * @param offset of the JVM instruction; -1 if there is none
 * @param line -1 if unknown, and {@link #NATIVE_LINE} in a native method
 */
public record SourcePosition(GuestMethod method, int offset, int line) {
    /** The value that {@link StackTraceElement} prints as "Native Method". */
    public static final int NATIVE_LINE = -2;
}
