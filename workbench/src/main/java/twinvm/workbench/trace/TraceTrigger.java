package twinvm.workbench.trace;

import twinvm.workbench.InputException;

/** An event around which a trace is recorded. {@code toString} returns the syntax of {@link #parse}. */
public sealed interface TraceTrigger {
    /** An exception of {@code className} or a subclass reaches the recorded code. The package is optional. */
    record Thrown(String className) implements TraceTrigger {
        @Override
        public String toString() {
            return className.equals("Throwable") ? "exception" : className;
        }
    }

    /** A collection starts whose number in the GC log is at least {@code number}. */
    record Collection(int number) implements TraceTrigger {
        @Override
        public String toString() {
            return number == 0 ? "gc" : "gc:" + number;
        }
    }

    /**
     * Parses {@code exception}, the name of an exception class, {@code gc} or {@code gc:N}.
     *
     * @throws InputException if {@code text} is none of these
     */
    static TraceTrigger parse(String text) {
        if (text.matches("gc(:\\d{1,9})?")) {
            return new Collection(text.equals("gc") ? 0 : Integer.parseInt(text.substring("gc:".length())));
        } else if (text.matches("[\\p{javaJavaIdentifierPart}.]+")) {
            return new Thrown(text.equals("exception") ? "Throwable" : text);
        }
        throw new InputException("--around must be exception, an exception class, gc or gc:N, not '" + text + "'");
    }
}
