package twinvm.guest.result;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reduces a returned object to a number that is the same in every JVM that computed the same object. */
public final class ResultHash {
    private ResultHash() {}

    /** The hash of the object's text, with arrays expanded; 0 for null and for an object that has no text. */
    public static int hashText(@Nullable Object result) {
        try {
            return result == null
                    ? 0
                    : Arrays.deepToString(new Object[] {result}).hashCode();
        } catch (RuntimeException | StackOverflowError _) {
            return 0;
        }
    }
}
